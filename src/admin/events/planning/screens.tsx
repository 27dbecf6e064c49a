import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Route, Routes } from 'react-router-dom';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { EventForm } from './event-form.tsx';
import { EventFrame, EventSubpage } from './event-frame.tsx';
import { EventsList } from './events-list.tsx';
import { FieldsTab } from './fields-tab.tsx';
import { GateScreen } from './gate-page.tsx';
import { MessagesTab } from './messages-tab.tsx';
import { OverviewTab } from './overview-tab.tsx';
import { EventPreview } from './preview.tsx';
import { ProgrammeTab } from './programme-tab.tsx';
import { AttendeesTab, BookingsTab } from './registration-tabs.tsx';
import { RoomsTab } from './rooms-tab.tsx';

const TABS = {
  attendees: AttendeesTab,
  bookings: BookingsTab,
  rooms: RoomsTab,
  fields: FieldsTab,
  programme: ProgrammeTab,
  messages: MessagesTab,
};

export function EventsScreens(): ReactElement {
  const { t } = useTranslation();
  return (
    <Routes>
      <Route index element={<EventsList />} />
      <Route
        path="new"
        element={
          <InnerPage
            title={t('planning.add_event')}
            up={{ to: '/admin/events', label: t('events.title') }}
          >
            <EventForm />
          </InnerPage>
        }
      />
      <Route path=":id" element={<EventFrame Tab={OverviewTab} />} />
      {Object.entries(TABS).map(([name, Tab]) => (
        <Route key={name} path={`:id/${name}`} element={<EventFrame Tab={Tab} />} />
      ))}
      <Route
        path=":id/edit"
        element={<EventSubpage title={t('planning.edit_event')} Body={EventForm} />}
      />
      <Route
        path=":id/preview"
        element={<EventSubpage title={t('outreach.preview')} Body={EventPreview} />}
      />
      <Route
        path=":id/gate"
        element={<EventSubpage title={t('planning.gate')} Body={GateScreen} />}
      />
      <Route path="*" element={<RefusalPage kind="not_found" />} />
    </Routes>
  );
}
