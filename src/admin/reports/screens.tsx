import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';
import { GivingReport } from '#src/staff/money/giving-report.tsx';
import { MoneyPage } from '../transactions/money-page.tsx';

export function ReportsScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route
        index
        element={
          <MoneyPage title={t('console.menu.reports')}>
            <GivingReport />
          </MoneyPage>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
