import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';
import { ChurchScope } from './church-scope.tsx';
import { DashboardPage } from './dashboard/dashboard-page.tsx';
import { ChurchSettingsPage } from './profile/church-settings-page.tsx';
import { ChurchPlansPage } from './recurring/church-plans-page.tsx';
import { ReportPage } from './reports/report-page.tsx';
import { SettlementPage } from './settlements/settlement-page.tsx';
import { SettlementsPage } from './settlements/settlements-page.tsx';
import { SharePage } from './share/share-page.tsx';
import { DisputesPage } from './transactions/disputes-page.tsx';
import { TransactionPage } from './transactions/transaction-page.tsx';
import { TransactionsPage } from './transactions/transactions-page.tsx';
import { UsersPage } from './users/users-page.tsx';

export { loadStaffTexts as loadTexts };

export default function ChurchRoutes(): ReactElement {
  return (
    <Routes>
      <Route element={<ChurchScope />}>
        <Route index element={<DashboardPage />} />
        <Route path="transactions" element={<TransactionsPage />} />
        <Route path="transactions/:giftId" element={<TransactionPage />} />
        <Route path="reports" element={<ReportPage />} />
        <Route path="settlements" element={<SettlementsPage />} />
        <Route path="settlements/:settlementId" element={<SettlementPage />} />
        <Route path="recurring" element={<ChurchPlansPage />} />
        <Route path="disputes" element={<DisputesPage />} />
        <Route path="users" element={<UsersPage />} />
        <Route path="share" element={<SharePage />} />
        <Route path="settings" element={<ChurchSettingsPage />} />
        <Route path="*" element={<RefusalPage kind="not_found" />} />
      </Route>
    </Routes>
  );
}
