import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';
import { loadStaffTexts } from '#src/staff/load-staff-texts.ts';
import { CashPage } from './cash/cash-page.tsx';
import { ChurchScope } from './church-scope.tsx';
import { CountScreens } from './counts/screens.tsx';
import { DashboardPage } from './dashboard/dashboard-page.tsx';
import {
  ChurchPlansPage,
  DisputesPage,
  ReportPage,
  SettlementPage,
  SettlementsPage,
  TransactionPage,
  TransactionsPage,
} from './money-pages.tsx';
import { ChurchSettingsPage } from './profile/church-settings-page.tsx';
import { ReturnScreens } from './returns/screens.tsx';
import { RollScreens } from './roll/screens.tsx';
import { SharePage } from './share/share-page.tsx';
import { StatementScreens } from './statements/screens.tsx';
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
