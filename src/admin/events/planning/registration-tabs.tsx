import type { TFunction } from 'i18next';
import { Tickets, UsersRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAttendees, listBookings, type AttendeeRow } from '#common/events/api/event-desk.ts';
import { BOOKING_STATUSES } from '#common/events/kinds.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { BookingBadge } from '#src/features/events/booking-badge.tsx';
import { describeBed, formatPrice } from '#src/features/events/event-labels.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { namedChoices } from '#src/staff/choices.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { statusFilter, type Filter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { BookingDialog } from './booking-dialog.tsx';
import type { OfEvent } from './event-frame.tsx';
import { MoveDialog } from './move-dialog.tsx';
import { useRoomOffer } from './room-offer.ts';

const bookingStatusFilter = (t: TFunction): Filter =>
  statusFilter(t, BOOKING_STATUSES, (value) => t(`events.status.${value}`));

export function AttendeesTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const [bookingId, setBookingId] = useState<string>();
  const [moving, setMoving] = useState<AttendeeRow>();
  const blocks =
    useRoomOffer(event._id).data?.blocks.filter(({ rooms }) =>
      rooms.some(({ promised }) => promised),
    ) ?? [];
  const rooms = blocks.flatMap((block) =>
    block.rooms.flatMap(({ _id, name, promised }) =>
      promised ? { value: _id, label: `${block.name} · ${name}` } : [],
    ),
  );
  const hasBeds = event.availability.kinds.length > 0;
  const byBed: Filter[] = [
    {
      name: 'block_id',
      label: t('events.block'),
      choices: namedChoices(blocks),
    },
    { name: 'accommodation_id', label: t('events.room'), choices: rooms },
  ];
  return (
    <>
      <ResourceList
        label={t('planning.tab.attendees')}
        call={listAttendees}
        params={{ id: event._id }}
        searchLabel={t('planning.search')}
        defaultSort="name"
        exportable
        filters={[
          bookingStatusFilter(t),
          ...(hasBeds ? byBed : []),
          {
            name: 'gate',
            label: t('planning.gate'),
            choices: [
              { value: 'in', label: t('events.checked_in') },
              { value: 'not_in', label: t('planning.not_in') },
              { value: 'twice', label: t('planning.used_twice') },
            ],
          },
        ]}
        empty={{
          icon: UsersRound,
          title: t('planning.nobody_yet'),
          text: t('planning.nobody_yet_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: (row) => (
              <RowButton onClick={() => setBookingId(row.booking._id)}>{row.name}</RowButton>
            ),
          },
          {
            title: t('events.sex_label'),
            card: 'hidden',
            cell: (row) => t(`events.sex.${row.sex}`),
          },
          { title: t('planning.booked_by'), cell: (row) => row.booking.booked_by },
          { title: t('outreach.church'), card: 'hidden', cell: (row) => row.booking.church },
          hasBeds && {
            title: t('events.room'),
            card: 'under',
            cell: (row) => describeBed(row.bed),
          },
          {
            title: t('events.checked_in'),
            cell: ({ checked_in_at: at, scan_count: scans }) =>
              at && (
                <>
                  {formatTime(at)}{' '}
                  {scans > 1 && <Badge status="danger" label={t('planning.used_twice')} />}
                </>
              ),
          },
          { status: (row) => <BookingBadge status={row.status} /> },
          hasBeds &&
            event.status !== 'cancelled' && {
              title: t('outreach.actions'),
              figure: true,
              card: 'aside',
              cell: (row) =>
                row.status === 'confirmed' && (
                  <button
                    type="button"
                    aria-label={t('planning.move_named', { name: row.name })}
                    className="relative min-h-6 text-sm font-medium text-accent max-md:min-h-11"
                    onClick={() => setMoving(row)}
                  >
                    {t('planning.move')}
                  </button>
                ),
            },
        ]}
      />
      {bookingId && (
        <BookingDialog
          event={event}
          bookingId={bookingId}
          onClose={() => setBookingId(undefined)}
        />
      )}
      {moving && <MoveDialog event={event} person={moving} onClose={() => setMoving(undefined)} />}
    </>
  );
}

export function BookingsTab({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const [bookingId, setBookingId] = useState<string>();
  return (
    <>
      <ResourceList
        label={t('planning.tab.bookings')}
        call={listBookings}
        params={{ id: event._id }}
        searchLabel={t('planning.search')}
        defaultSort="-date"
        exportable
        filters={[
          bookingStatusFilter(t),
          {
            name: 'attention',
            label: t('planning.tab.bookings'),
            choices: [{ value: 'true', label: t('planning.need_decision') }],
          },
        ]}
        empty={{
          icon: Tickets,
          title: t('planning.nobody_yet'),
          text: t('planning.nobody_yet_text'),
        }}
        columns={[
          {
            title: t('planning.booked_by'),
            card: 'title',
            cell: (row) => (
              <RowButton onClick={() => setBookingId(row._id)}>
                {row.booked_by || row.reference}
              </RowButton>
            ),
          },
          {
            title: t('gift.date'),
            sort: 'date',
            card: 'under',
            cell: (row) => formatTime(row.created_at),
          },
          {
            title: t('gift.reference'),
            card: 'hidden',
            cell: (row) => <span className="text-xs text-soft">{row.reference}</span>,
          },
          { title: t('planning.tab.attendees'), count: (row) => row.attendee_count },
          {
            title: t('gift.total'),
            sort: 'amount',
            amount: (row) => formatPrice(t, row.total_minor, row.currency),
          },
          {
            title: t('gift.refunded'),
            figure: true,
            cell: (row) => row.refunded_minor > 0 && formatMoney(row.refunded_minor, row.currency),
          },
          {
            status: (row) =>
              row.owed_minor + row.stalled_minor > 0 ? (
                <Badge
                  status="flagged"
                  label={t(row.owed_minor > 0 ? 'events.refund_owed' : 'events.refund_stalled')}
                />
              ) : (
                <BookingBadge status={row.status} />
              ),
          },
        ]}
      />
      {bookingId && (
        <BookingDialog
          event={event}
          bookingId={bookingId}
          onClose={() => setBookingId(undefined)}
        />
      )}
    </>
  );
}
