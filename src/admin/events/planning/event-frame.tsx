import { Eye, Pencil, ScanLine, type LucideIcon } from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useParams } from 'react-router-dom';
import { getPlannedEvent, type PlannedEvent } from '#common/events/api/admin-events.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { formatDays } from '#src/features/events/event-labels.ts';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { InnerPage, RecordPage } from '#src/staff/inner-page.tsx';
import { SectionTabs } from '#src/staff/section-tabs.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { PublishButton } from './event-actions.tsx';
import { EventBadge } from './events-list.tsx';

export interface OfEvent {
  event: PlannedEvent;
}

function usePlannedEvent(): QueryState<PlannedEvent> {
  return useStaffQuery({ call: getPlannedEvent, params: { id: useParams().id ?? '' } });
}

/** Whether its questions, programme and rooms can still be changed, by this user. */
export function useMayPlan({ _id, status }: PlannedEvent): boolean {
  return useCan()('Event:CanUpdate', _id) && status !== 'cancelled';
}

function Head({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const mayPlan = useMayPlan(event);
  const at = `/admin/events/${event._id}`;
  const onOverview = useLocation().pathname === at;
  const organises = can('Event:CanOrganise', event._id);
  const link = (to: string, Icon: LucideIcon, label: string): ReactElement => (
    <ButtonLink to={`${at}/${to}`} icon={Icon}>
      {label}
    </ButtonLink>
  );
  const tab = (
    name: 'attendees' | 'bookings' | 'rooms' | 'fields' | 'programme' | 'messages',
  ): { to: string; label: string } => ({ to: `${at}/${name}`, label: t(`planning.tab.${name}`) });
  return (
    <>
      <div className="-mt-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-3">
        <p className="min-w-0 text-soft tabular-nums">
          <EventBadge event={event} /> {formatDays(event)} · {event.place}
        </p>
        <div
          className={`flex flex-wrap gap-2 text-sm max-sm:grow max-sm:*:grow ${onOverview ? '' : 'max-sm:*:not-first:hidden'}`}
        >
          {event.status !== 'cancelled' &&
            can('Event:CanCheckIn', event._id) &&
            link('gate', ScanLine, t('planning.gate'))}
          {link('preview', Eye, t('outreach.preview'))}
          {mayPlan && link('edit', Pencil, t('planning.edit'))}
          <PublishButton event={event} />
        </div>
      </div>
      <SectionTabs
        label={event.name}
        tabs={[
          { to: at, label: t('planning.tab.overview') },
          organises && tab('attendees'),
          organises && tab('bookings'),
          tab('rooms'),
          tab('fields'),
          tab('programme'),
          organises && tab('messages'),
        ]}
      />
    </>
  );
}

export function EventFrame({ Tab }: { Tab: ComponentType<OfEvent> }): ReactElement {
  const { t } = useTranslation();
  const query = usePlannedEvent();
  return (
    <RecordPage
      query={query}
      titleOf={(event) => event.name}
      up={{ to: '/admin/events', label: t('events.title') }}
    >
      {(event) => (
        <>
          <Head event={event} />
          <Tab event={event} />
        </>
      )}
    </RecordPage>
  );
}

/** A screen of its own under an event. */
export function EventSubpage({
  title,
  Body,
}: {
  title: string;
  Body: ComponentType<OfEvent>;
}): ReactElement {
  const { t } = useTranslation();
  const query = usePlannedEvent();
  return (
    <InnerPage
      title={title}
      up={{
        to: `/admin/events/${useParams().id ?? ''}`,
        label: query.data?.name ?? t('events.event'),
      }}
    >
      <Loaded query={query}>{(event) => <Body event={event} />}</Loaded>
    </InnerPage>
  );
}
