import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';
import { CashPage } from './books/cash/cash-page.tsx';
import { CountScreens } from './books/counts/screens.tsx';
import { DashboardPage } from './books/dashboard/dashboard-page.tsx';
import { ReturnScreens } from './books/returns/screens.tsx';
import { ChurchScope } from './church-scope.tsx';
import { ChurchSettingsPage } from './churches/profile/church-settings-page.tsx';
import { SharePage } from './churches/share/share-page.tsx';
import {
  ChurchPlansPage,
  DisputesPage,
  ReportPage,
  SettlementPage,
  SettlementsPage,
  TransactionPage,
  TransactionsPage,
} from './giving/money-pages.tsx';
import { StatementScreens } from './giving/statements/screens.tsx';
import { UsersPage } from './identity/users-page.tsx';
import { RollScreens } from './members/screens.tsx';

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
        <Route path="counts/*" element={<CountScreens />} />
        <Route path="cash" element={<CashPage />} />
        <Route path="returns/*" element={<ReturnScreens />} />
        <Route path="roll/*" element={<RollScreens />} />
        <Route path="statements/*" element={<StatementScreens />} />
        <Route path="users" element={<UsersPage />} />
        <Route path="share" element={<SharePage />} />
        <Route path="settings" element={<ChurchSettingsPage />} />
        <Route path="*" element={<RefusalPage kind="not_found" />} />
      </Route>
    </Routes>
  );
}
