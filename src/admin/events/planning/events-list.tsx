import { CalendarDays, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllEvents, type EventRow } from '#common/events/api/admin-events.ts';
import { EVENT_STATUSES, type EventStatus } from '#common/events/kinds.ts';
import { Badge } from '#src/components/badge.tsx';
import { ButtonLink } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { formatDays, formatPrice } from '#src/features/events/event-labels.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { formatShare } from '#src/staff/format.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useCan } from '#src/staff/use-can.ts';

const GROUPS: Record<EventStatus, string> = {
  draft: 'draft',
  published: 'active',
  cancelled: 'cancelled',
};

export function EventBadge({
  event: { status, end_day, time_zone },
}: {
  event: EventRow;
}): ReactElement {
  const { t } = useTranslation();
  const over = status === 'published' && end_day < todayIn(time_zone);
  return over ? (
    <Badge status="archive" label={t('planning.over')} />
  ) : (
    <Badge status={GROUPS[status]} label={t(`planning.status.${status}`)} />
  );
}

export function EventsList(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const title = t('events.title');
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listAllEvents}
        searchLabel={t('history.search')}
        defaultSort="-date"
        filters={[
          'days',
          statusFilter(t, EVENT_STATUSES, (value) => t(`planning.status.${value}`)),
          {
            name: 'attention',
            label: t('planning.tab.bookings'),
            choices: [{ value: 'true', label: t('planning.need_decision') }],
          },
        ]}
        actions={
          can('Event:CanCreate') && (
            <ButtonLink to="/admin/events/new" icon={Plus}>
              {t('planning.add_event')}
            </ButtonLink>
          )
        }
        empty={{
          icon: CalendarDays,
          title: t('planning.no_events'),
          text: t('planning.no_events_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: ({ _id, name }) => <RowLink to={`/admin/events/${_id}`}>{name}</RowLink>,
          },
          { title: t('planning.dates'), sort: 'date', cell: formatDays },
          { title: t('planning.place'), card: 'under', cell: (row) => row.place },
          {
            title: t('planning.audience'),
            cell: (row) => row.audience?.name ?? t('planning.everyone'),
          },
          {
            title: t('planning.fee'),
            figure: true,
            cell: (row) => formatPrice(t, row.fee_minor, row.currency),
          },
          {
            title: t('planning.registered'),
            figure: true,
            cell: (row) => formatShare(row.booked_count, row.capacity),
          },
          { status: (row) => <EventBadge event={row} /> },
        ]}
      />
    </Page>
  );
}
