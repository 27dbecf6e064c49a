import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { useChurch } from '#src/church/church-scope.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { BalancesPage } from './balances-page.tsx';
import { MonthsPage } from './months-page.tsx';
import { OverviewPage } from './overview-page.tsx';
import { RemittancesPage } from './remittances-page.tsx';
import { ReturnPage } from './return-page.tsx';
import { RulePage } from './rule-page.tsx';
import { RulesPage } from './rules-page.tsx';

export function ReturnScreens(): ReactElement {
  const { church } = useChurch();
  return (
    <Routes>
      <Route index element={church.level === 'assembly' ? <MonthsPage /> : <OverviewPage />} />
      <Route path="balances" element={<BalancesPage />} />
      <Route path="remittances" element={<RemittancesPage />} />
      <Route path="rules" element={<RulesPage />} />
      <Route path="rules/:ruleId" element={<RulePage />} />
      <Route path=":month" element={<ReturnPage />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
