import { useEffect, type ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/gates/gate-pages.tsx';
import { AdminsScreens } from './admins/screens.tsx';
import { ApiKeysScreens } from './api-keys/screens.tsx';
import { AuditScreens } from './audit/screens.tsx';
import { CentersScreens } from './centers/screens.tsx';
import { ChurchMapScreens } from './church-map/screens.tsx';
import { ChurchesScreens } from './churches/screens.tsx';
import { ContentScreens } from './content/screens.tsx';
import { EventsScreens } from './events/screens.tsx';
import { FlaggedScreens } from './flagged/screens.tsx';
import { GroupsScreens } from './groups/screens.tsx';
import { AdminHomePage } from './home/admin-home-page.tsx';
import { LogsScreens } from './logs/screens.tsx';
import { MessagesScreens } from './messages/screens.tsx';
import { OfferingTypesScreens } from './offering-types/screens.tsx';
import { PermissionsScreens } from './permissions/screens.tsx';
import { RecurringScreens } from './recurring/screens.tsx';
import { ReportsScreens } from './reports/screens.tsx';
import { SettingsScreens } from './settings/screens.tsx';
import { SettlementsScreens } from './settlements/screens.tsx';
import { SupportScreens } from './support/screens.tsx';
import { TransactionsScreens } from './transactions/screens.tsx';
import { UsersScreens } from './users/screens.tsx';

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
