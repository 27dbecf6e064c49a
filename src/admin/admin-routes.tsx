import type { ParseKeys } from 'i18next';
import { useEffect, type ComponentType, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate, Route, Routes } from 'react-router-dom';
import { CONTENT_KINDS } from '#common/messaging/outreach.ts';
import { LOG_TYPES } from '#common/platform/audit.ts';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { GiftDetails } from '#src/staff/giving/gift-details.tsx';
import { GiftList } from '#src/staff/giving/gift-list.tsx';
import { GivingReport } from '#src/staff/giving/giving-report.tsx';
import { PlanList } from '#src/staff/giving/plan-list.tsx';
import { SettlementList } from '#src/staff/giving/settlement-list.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { ChurchImportPage, ImportChurchesPage } from './churches/map/import-pages.tsx';
import { MapPage } from './churches/map/map-page.tsx';
import { TypesPage } from './churches/offering-types/types-page.tsx';
import { AdminChurchesPage } from './churches/review/churches-page.tsx';
import { ChurchMembersPage } from './churches/review/members-page.tsx';
import { ReviewPage } from './churches/review/review-page.tsx';
import { RunPage, RunsPage } from './churches/review/run-pages.tsx';
import { AuditPage } from './console/audit/audit-page.tsx';
import { ContentListPage } from './console/content/content-list-page.tsx';
import { ItemPage, NewItemPage } from './console/content/item-page.tsx';
import { SCREENS } from './console/content/kinds.ts';
import { AdminHomePage } from './console/home/admin-home-page.tsx';
import { LogPage } from './console/logs/log-page.tsx';
import {
  GeneralSettings,
  ProviderSettings,
  SecuritySettings,
  SettingsFrame,
} from './console/settings/settings-pages.tsx';
import { AnswerPage } from './console/support/answer-page.tsx';
import { InboxPage } from './console/support/inbox-page.tsx';
import { BlockList, RoomList } from './events/centers/center-lists.tsx';
import { CenterPage, CentersPage } from './events/centers/center-pages.tsx';
import { EventForm, NewEventPage } from './events/planning/event-form.tsx';
import { EventFrame, EventSubpage, type OfEvent } from './events/planning/event-frame.tsx';
import { EventsList } from './events/planning/events-list.tsx';
import { FieldsTab } from './events/planning/fields-tab.tsx';
import { GateScreen } from './events/planning/gate-page.tsx';
import { MessagesTab } from './events/planning/messages-tab.tsx';
import { OverviewTab } from './events/planning/overview-tab.tsx';
import { EventPreview } from './events/planning/preview.tsx';
import { ProgrammeTab } from './events/planning/programme-tab.tsx';
import { AttendeesTab, BookingsTab } from './events/planning/registration-tabs.tsx';
import { RoomsTab } from './events/planning/rooms-tab.tsx';
import { MoneyPage } from './giving/transactions/money-page.tsx';
import { AdminsPage } from './identity/admins/admins-page.tsx';
import { ApiDocs } from './identity/api-keys/api-docs.tsx';
import { ApiKeysFrame } from './identity/api-keys/api-keys-frame.tsx';
import { KeyList } from './identity/api-keys/key-list.tsx';
import { GrantSetPage } from './identity/permissions/grant-set-page.tsx';
import { HolderPage } from './identity/permissions/holder-page.tsx';
import { HolderList, PolicyList, RoleList, SchemaTable } from './identity/permissions/lists.tsx';
import { PermissionsTab } from './identity/permissions/permissions-tab.tsx';
import { ResourceTable } from './identity/permissions/resource-table.tsx';
import { AccountPage } from './identity/users/account-page.tsx';
import { UsersPage } from './identity/users/users-page.tsx';
import { GroupPage } from './members/group-page.tsx';
import { GroupsPage } from './members/groups-page.tsx';
import { BroadcastPage } from './messaging/broadcast-page.tsx';
import { BroadcastsPage } from './messaging/broadcasts-page.tsx';
import { ComposePage } from './messaging/compose-page.tsx';
import { TemplatePage } from './messaging/template-page.tsx';
import { TemplatesPage } from './messaging/templates-page.tsx';
import { FlaggedPage } from './payments/flagged/flagged-page.tsx';
import { SettlementReview } from './payments/settlements/settlement-review.tsx';

export { loadAdminTexts as loadTexts } from './load-admin-texts.ts';

export default function AdminRoutes(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  // The menu is longer than a laptop's screen. Each address mounts this anew.
  useEffect(() => {
    document.querySelector('header nav [aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, []);
  const money = (title: ParseKeys, screen: ReactElement): ReactElement => (
    <MoneyPage title={t(title)}>{screen}</MoneyPage>
  );
  const eventPage = (title: ParseKeys, Body: ComponentType<OfEvent>): ReactElement => (
    <EventSubpage title={t(title)} Body={Body} />
  );
  return (
    <Routes>
      <Route index element={<AdminHomePage />} />
      <Route path="churches">
        <Route index element={<AdminChurchesPage />} />
        <Route path="members" element={<ChurchMembersPage />} />
        <Route path="bulk" element={<RunsPage />} />
        <Route path="bulk/:id" element={<RunPage />} />
        <Route path=":id" element={<ReviewPage />} />
        <Route path=":id/members" element={<ChurchMembersPage />} />
      </Route>
      <Route path="church-map" element={<MapPage />} />
      <Route path="church-map/import" element={<ImportChurchesPage />} />
      <Route path="church-map/import/:id" element={<ChurchImportPage />} />
      <Route path="offering-types" element={<TypesPage madeBy="admins" />} />
      <Route path="offering-types/own" element={<TypesPage madeBy="churches" />} />

      <Route
        path="transactions"
        element={money('console.menu.transactions', <GiftList emptyText={t('books.no_gifts')} />)}
      />
      <Route path="transactions/:giftId" element={money('church.transaction', <GiftDetails />)} />
      <Route path="reports" element={money('console.menu.reports', <GivingReport />)} />
      <Route
        path="settlements"
        element={money(
          'console.menu.settlements',
          <SettlementList emptyText={t('books.no_settlements')} />,
        )}
      />
      <Route
        path="settlements/:settlementId"
        element={money('church.settlement', <SettlementReview />)}
      />
      <Route path="recurring" element={money('console.menu.recurring', <PlanList />)} />
      <Route path="flagged" element={<FlaggedPage tab="flagged" />} />
      <Route path="flagged/disputes" element={<FlaggedPage tab="disputes" />} />

      <Route path="events">
        <Route index element={<EventsList />} />
        <Route path="new" element={<NewEventPage />} />
        <Route path=":id" element={<EventFrame Tab={OverviewTab} />} />
        <Route path=":id/attendees" element={<EventFrame Tab={AttendeesTab} />} />
        <Route path=":id/bookings" element={<EventFrame Tab={BookingsTab} />} />
        <Route path=":id/rooms" element={<EventFrame Tab={RoomsTab} />} />
        <Route path=":id/fields" element={<EventFrame Tab={FieldsTab} />} />
        <Route path=":id/programme" element={<EventFrame Tab={ProgrammeTab} />} />
        <Route path=":id/messages" element={<EventFrame Tab={MessagesTab} />} />
        <Route path=":id/edit" element={eventPage('planning.edit_event', EventForm)} />
        <Route path=":id/preview" element={eventPage('outreach.preview', EventPreview)} />
        <Route path=":id/gate" element={eventPage('planning.gate', GateScreen)} />
      </Route>
      <Route path="centers" element={<CentersPage />} />
      <Route path="centers/:id" element={<CenterPage List={BlockList} />} />
      <Route path="centers/:id/rooms" element={<CenterPage List={RoomList} />} />

      <Route path="users" element={<UsersPage />} />
      <Route path="users/:id" element={<AccountPage section="users" />} />
      <Route path="groups" element={<GroupsPage />} />
      <Route path="groups/:id" element={<GroupPage />} />
      <Route path="admins" element={<AdminsPage />} />
      <Route path="admins/:id" element={<AccountPage section="admins" />} />
      <Route path="permissions">
        <Route index element={<PermissionsTab List={RoleList} />} />
        <Route path="policies" element={<PermissionsTab List={PolicyList} />} />
        <Route path="resources" element={<PermissionsTab List={ResourceTable} />} />
        <Route path="people" element={<PermissionsTab List={HolderList} />} />
        <Route path="schema" element={<PermissionsTab List={SchemaTable} />} />
        <Route path="roles/:id" element={<GrantSetPage kind="roles" />} />
        <Route path="policies/:id" element={<GrantSetPage kind="policies" />} />
        <Route path="people/:id" element={<HolderPage />} />
      </Route>

      <Route path="support" element={<InboxPage />} />
      <Route path="support/:id" element={<AnswerPage />} />
      {CONTENT_KINDS.map((kind) => (
        <Route key={kind} path={SCREENS[kind].replace('/admin/', '')}>
          <Route index element={<ContentListPage kind={kind} />} />
          <Route path="new" element={<NewItemPage kind={kind} />} />
          <Route path=":id" element={<ItemPage kind={kind} />} />
        </Route>
      ))}
      <Route path="messages">
        <Route index element={<BroadcastsPage />} />
        <Route
          path="new"
          element={
            can('Message:CanCreate') ? <ComposePage /> : <RefusalPage kind="not_authorized" />
          }
        />
        <Route path="templates" element={<TemplatesPage />} />
        <Route path="templates/:key" element={<TemplatePage />} />
        <Route path=":id" element={<BroadcastPage />} />
      </Route>

      <Route path="logs">
        <Route index element={<Navigate to="access" replace />} />
        {LOG_TYPES.map((type) => (
          <Route key={type} path={type} element={<LogPage type={type} />} />
        ))}
      </Route>
      <Route path="audit/*" element={<AuditPage />} />
      <Route path="api-keys" element={<ApiKeysFrame />}>
        <Route index element={<KeyList />} />
        <Route path="docs" element={<ApiDocs />} />
      </Route>
      <Route path="settings" element={<SettingsFrame />}>
        <Route index element={<GeneralSettings />} />
        <Route path="security" element={<SecuritySettings />} />
        <Route path="providers" element={<ProviderSettings />} />
      </Route>
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
