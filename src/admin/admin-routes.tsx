import { useEffect, type ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { ReportsScreens } from './books/screens.tsx';
import { ChurchMapScreens } from './churches/map/screens.tsx';
import { OfferingTypesScreens } from './churches/offering-types/screens.tsx';
import { ChurchesScreens } from './churches/review/screens.tsx';
import { AuditScreens } from './console/audit/screens.tsx';
import { ContentScreens } from './console/content/screens.tsx';
import { AdminHomePage } from './console/home/admin-home-page.tsx';
import { LogsScreens } from './console/logs/screens.tsx';
import { SettingsScreens } from './console/settings/screens.tsx';
import { SupportScreens } from './console/support/screens.tsx';
import { CentersScreens } from './events/centers/screens.tsx';
import { EventsScreens } from './events/planning/screens.tsx';
import { RecurringScreens } from './giving/recurring/screens.tsx';
import { TransactionsScreens } from './giving/transactions/screens.tsx';
import { AdminsScreens } from './identity/admins/screens.tsx';
import { ApiKeysScreens } from './identity/api-keys/screens.tsx';
import { PermissionsScreens } from './identity/permissions/screens.tsx';
import { UsersScreens } from './identity/users/screens.tsx';
import { GroupsScreens } from './members/screens.tsx';
import { MessagesScreens } from './messaging/screens.tsx';
import { FlaggedScreens } from './payments/flagged/screens.tsx';
import { SettlementsScreens } from './payments/settlements/screens.tsx';

export { loadAdminTexts as loadTexts } from './load-admin-texts.ts';

export default function AdminRoutes(): ReactElement {
  // The menu is longer than a laptop's screen. Each address mounts this anew.
  useEffect(() => {
    document.querySelector('header nav [aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <Routes>
      <Route index element={<AdminHomePage />} />
      <Route path="churches/*" element={<ChurchesScreens />} />
      <Route path="church-map/*" element={<ChurchMapScreens />} />
      <Route path="offering-types/*" element={<OfferingTypesScreens />} />
      <Route path="transactions/*" element={<TransactionsScreens />} />
      <Route path="reports/*" element={<ReportsScreens />} />
      <Route path="settlements/*" element={<SettlementsScreens />} />
      <Route path="recurring/*" element={<RecurringScreens />} />
      <Route path="flagged/*" element={<FlaggedScreens />} />
      <Route path="events/*" element={<EventsScreens />} />
      <Route path="centers/*" element={<CentersScreens />} />
      <Route path="users/*" element={<UsersScreens />} />
      <Route path="groups/*" element={<GroupsScreens />} />
      <Route path="admins/*" element={<AdminsScreens />} />
      <Route path="permissions/*" element={<PermissionsScreens />} />
      <Route path="support/*" element={<SupportScreens />} />
      <Route path="content/*" element={<ContentScreens />} />
      <Route path="messages/*" element={<MessagesScreens />} />
      <Route path="logs/*" element={<LogsScreens />} />
      <Route path="audit/*" element={<AuditScreens />} />
      <Route path="api-keys/*" element={<ApiKeysScreens />} />
      <Route path="settings/*" element={<SettingsScreens />} />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
