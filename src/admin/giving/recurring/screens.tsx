import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { PlanList } from '#src/staff/giving/plan-list.tsx';
import { MoneyPage } from '../transactions/money-page.tsx';

export function RecurringScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route
        index
        element={
          <MoneyPage title={t('console.menu.recurring')}>
            <PlanList />
          </MoneyPage>
        }
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
