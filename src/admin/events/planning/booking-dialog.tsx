import { BedDouble, CircleAlert, Flag, Undo2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getBooking,
  placeBooking,
  resendRefund,
  type AttendeeRow,
} from '#common/events/api/event-desk.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { BookingBadge } from '#src/features/events/booking-badge.tsx';
import {
  answerFacts,
  describeBed,
  formatPrice,
  openRefundFacts,
} from '#src/features/events/event-labels.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { explainRefund } from '#src/staff/giving/refund-state.tsx';
import { ReleaseRefund } from '#src/staff/giving/release-refund.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import {
  CancelBookingDialog,
  useBookingSaved,
  type BookingProps,
} from './cancel-booking-dialog.tsx';
import type { OfEvent } from './event-frame.tsx';
import { MoveDialog } from './move-dialog.tsx';
import { UndoCheckIn } from './undo-check-in.tsx';

function Attendee({
  person,
  onMove,
  children,
}: {
  person: AttendeeRow;
  onMove?: () => void;
  children: ReactNode;
}): ReactElement {
  const { t } = useTranslation();
  const {
    name,
    status,
    bed,
    accommodation,
    checked_in_at: checkedInAt,
    scan_count: scans,
  } = person;
  return (
    <section className="card px-3 pt-2">
      <div className="flex min-h-10 items-center gap-2 pb-1">
        <h3 className="min-w-0 grow font-semibold">
          {name} {status === 'cancelled' && <BookingBadge status={status} />}
        </h3>
        {onMove && status === 'confirmed' && (
          <button
            type="button"
            aria-label={t('planning.move_named', { name })}
            className="min-h-10 shrink-0 text-sm font-medium text-accent"
            onClick={onMove}
          >
            {t('planning.move')}
          </button>
        )}
      </div>
      <Facts
        rows={[
          [t('events.sex_label'), t(`events.sex.${person.sex}`)],
          [t('auth.phone'), person.phone && formatPhone(person.phone)],
          [t('events.accommodation'), accommodation?.type],
          [t('events.room'), describeBed(bed)],
          [t('events.checked_in'), checkedInAt && formatTime(checkedInAt)],
          [t('planning.times_shown'), scans > 1 && scans],
          ...answerFacts(t, person),
        ]}
      />
      {children}
    </section>
  );
}

function BookingBody({ event, booking, onClose }: BookingProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const decided = useBookingSaved();
  const can = useCan();
  const mayRefund = can('Event:CanRefund', event._id);
  const [open, setOpen] = useState<'cancel' | AttendeeRow>();
  const [waiving, setWaiving] = useState(false);
  const back = (): void => setOpen(undefined);
  if (open)
    return open === 'cancel' ? (
      <CancelBookingDialog event={event} booking={booking} onClose={back} />
    ) : (
      <MoveDialog event={event} person={open} onClose={back} />
    );

  const { status, currency, owed_minor: owedMinor } = booking;
  const ifAny = (minor: number): string | false => minor > 0 && formatMoney(minor, currency);
  const params = { id: event._id, booking_id: booking._id };
  const place = (): void => report(runMutation({ call: placeBooking, params }, decided));
  const refund = (kept: boolean): void =>
    report(runMutation({ call: resendRefund, params, body: { kept } }, decided));
  const refundKept = t('planning.refund_kept', {
    amount: formatMoney(booking.kept_minor, currency),
  });
  if (waiving)
    return (
      <Confirm
        title={t('church.refund')}
        text={t('planning.no_undo')}
        action={refundKept}
        onConfirm={() => refund(true)}
        onClose={() => setWaiving(false)}
      />
    );
  const hasBeds = event.availability.kinds.length > 0 && event.status !== 'cancelled';
  return (
    <Dialog
      title={t('planning.booking_of', { name: booking.booked_by })}
      dismiss="close"
      onClose={onClose}
    >
      {status === 'unplaced' && (
        <Notice tone="waiting" icon={Flag}>
          {t('planning.unplaced_text')}
        </Notice>
      )}
      {owedMinor > 0 && (
        <Notice tone="bad" icon={CircleAlert}>
          {t('planning.owed_text')}
        </Notice>
      )}
      {booking.stalled_minor > 0 && (
        <Notice tone="waiting" icon={CircleAlert}>
          {booking.unanswered_refund_ids.length > 0
            ? explainRefund(t, { status: 'needs_attention', failure: 'unanswered' })
            : t('planning.stalled_text')}
        </Notice>
      )}
      <Facts
        rows={[
          [t('history.status'), <BookingBadge key="status" status={status} />],
          [
            t(booking.paid_minor > 0 ? 'events.paid' : 'gift.total'),
            formatPrice(t, booking.total_minor, currency),
          ],
          ...openRefundFacts(t, booking),
          [t('gift.refunded'), ifAny(booking.refunded_minor)],
          [t('auth.phone'), booking.phone && formatPhone(booking.phone)],
          [t('auth.email'), booking.email],
          [t('gift.date'), formatTime(booking.created_at)],
          [t('gift.reference'), booking.reference],
        ]}
      />
      {status === 'unplaced' && (
        <Button look="main" icon={BedDouble} onClick={place}>
          {t('planning.give_places')}
        </Button>
      )}
      {can('Refund:CanCreate') &&
        booking.unanswered_refund_ids.map((id) => (
          <ReleaseRefund key={id} refundId={id} api="admin" />
        ))}
      {owedMinor > 0 && mayRefund && (
        <Button icon={Undo2} onClick={() => refund(false)}>
          {t('planning.refund_again')}
        </Button>
      )}
      {booking.kept_minor > 0 && mayRefund && (
        <Button icon={Undo2} onClick={() => setWaiving(true)}>
          {refundKept}
        </Button>
      )}
      {booking.attendees.map((person) => (
        <Attendee
          key={person._id}
          person={person}
          onMove={hasBeds ? () => setOpen(person) : undefined}
        >
          {person.checked_in_at && can('Event:CanCheckIn', event._id) && (
            <UndoCheckIn eventId={event._id} person={person} />
          )}
        </Attendee>
      ))}
      {status !== 'cancelled' && mayRefund && (
        <Button look="danger" onClick={() => setOpen('cancel')}>
          {t(status === 'unplaced' ? 'planning.refund_in_full' : 'events.cancel')}
        </Button>
      )}
    </Dialog>
  );
}

export function BookingDialog({
  event,
  bookingId,
  onClose,
}: OfEvent & { bookingId: string; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery({
    call: getBooking,
    params: { id: event._id, booking_id: bookingId },
  });
  if (query.data) return <BookingBody event={event} booking={query.data} onClose={onClose} />;
  return (
    <Dialog title={t('events.booking')} dismiss="close" onClose={onClose}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}
