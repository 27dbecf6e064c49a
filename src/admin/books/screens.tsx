import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { MoneyPage } from '#src/admin/giving/transactions/money-page.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { GivingReport } from '#src/staff/giving/giving-report.tsx';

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
