import { BedDouble, CircleAlert, Flag, Undo2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type * as calls from '#common/api/event-desk.ts';
import { refundMinorFor } from '#common/events/terms.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { formatPhone } from '#common/phone.ts';
import { Button } from '#src/components/button.tsx';
import { CheckList } from '#src/components/check-list.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { BookingBadge } from '#src/features/events/booking-badge.tsx';
import { WhosePlaces } from '#src/features/events/cancel-booking.tsx';
import {
  answerFacts,
  describeBed,
  formatPrice,
  openRefundFacts,
} from '#src/features/events/event-words.ts';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useAsk } from '#src/staff/use-ask.ts';
import { useCan } from '#src/staff/use-can.ts';
import { useSaved } from '#src/staff/use-saved.ts';
import type { OfEvent } from './event-frame.tsx';
import { MoveDialog } from './move-dialog.tsx';
import { UndoCheckIn } from './undo-check-in.tsx';

interface BookingProps extends OfEvent {
  booking: calls.BookingDetail;
  onClose: () => void;
}

/** Gives what follows a change to a booking. A refund that did not go through is never met with "Saved". */
function useDecided(onClose?: () => void): (booking: calls.BookingDetail) => void {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  return ({ owed_minor, stalled_minor, refund_due_minor, refunded_minor }) => {
    if (owed_minor > 0) return saved(t('planning.owed_text'))();
    if (stalled_minor > 0) return saved(t('events.refund_stalled'))();
    return saved(t(refund_due_minor > refunded_minor ? 'planning.refund_asked' : 'staff.saved'))();
  };
}

function CancelDialog({ event, booking, onClose }: BookingProps): ReactElement {
  const { t } = useTranslation();
  const decided = useDecided(onClose);
  const party = booking.attendees.filter(({ status }) => status !== 'cancelled');
  const confirmed = booking.status === 'confirmed';
  const form = useForm<{ attendee_ids: string[]; refund: 'full' | 'by_rule' }>(
    {
      attendee_ids: confirmed && party.length > 1 ? [] : party.map(({ _id }) => _id),
      refund: 'full',
    },
    {
      check: ({ attendee_ids }) => ({
        attendee_ids: attendee_ids.length === 0 && t('events.choose_who'),
      }),
      send: (body) =>
        attempt<typeof calls.cancelBooking>(
          {
            method: 'POST',
            path: 'admin/events/:id/bookings/:booking_id/cancel',
            params: { id: event._id, booking_id: booking._id },
            body,
          },
          decided,
        ),
    },
  );
  const { attendee_ids: ids, refund } = form.values;
  const refundMinor = refundMinorFor(
    booking,
    party.filter(({ _id }) => ids.includes(_id)),
    refund === 'full' ? 100 : booking.rule_percent,
  );
  return (
    <FormDialog
      {...form.frame}
      title={t('events.cancel')}
      text={t('planning.cancel_booking_text')}
      look="danger"
      onClose={onClose}
      action={
        refundMinor > 0
          ? t('planning.cancel_refunding', { amount: formatMoney(refundMinor, booking.currency) })
          : t('events.cancel_confirm')
      }
    >
      {confirmed && party.length > 1 ? (
        <CheckList
          {...form.field('attendee_ids')}
          legend={t('events.who_cancels')}
          choices={party.map(({ _id, name }) => ({ value: _id, label: name }))}
        />
      ) : (
        <WhosePlaces party={party} />
      )}
      {confirmed && booking.paid_minor > 0 && booking.rule_percent < 100 && (
        <ChoiceField
          {...form.field('refund')}
          legend={t('church.refund')}
          choices={[
            { value: 'full', label: t('planning.in_full') },
            { value: 'by_rule', label: t('planning.by_rule', { percent: booking.rule_percent }) },
          ]}
        />
      )}
    </FormDialog>
  );
}

function Attendee({
  person,
  onMove,
  children,
}: {
  person: calls.AttendeeRow;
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
  const [report, decided, can] = [useReport(), useDecided(), useCan()];
  const mayRefund = can('Event:CanRefund', event._id);
  const [open, setOpen] = useState<'cancel' | calls.AttendeeRow>();
  const [waiving, setWaiving] = useState(false);
  const back = (): void => setOpen(undefined);
  if (open)
    return open === 'cancel' ? (
      <CancelDialog event={event} booking={booking} onClose={back} />
    ) : (
      <MoveDialog event={event} person={open} onClose={back} />
    );

  const { status, currency, owed_minor: owedMinor } = booking;
  const ifAny = (minor: number): string | false => minor > 0 && formatMoney(minor, currency);
  const one = { method: 'POST', params: { id: event._id, booking_id: booking._id } } as const;
  const place = (): void =>
    report(
      attempt<typeof calls.placeBooking>(
        { ...one, path: 'admin/events/:id/bookings/:booking_id/place' },
        decided,
      ),
    );
  const refund = (kept: boolean): void =>
    report(
      attempt<typeof calls.resendRefund>(
        { ...one, path: 'admin/events/:id/bookings/:booking_id/refund', body: { kept } },
        decided,
      ),
    );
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
    <Dialog title={t('planning.booking_of', { name: booking.booked_by })} onClose={onClose}>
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
          {t('planning.stalled_text')}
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
      <Button look="quiet" onClick={onClose}>
        {t('shell.close')}
      </Button>
    </Dialog>
  );
}

export function BookingDialog({
  event,
  bookingId,
  onClose,
}: OfEvent & { bookingId: string; onClose: () => void }): ReactElement {
  const { t } = useTranslation();
  const query = useAsk<typeof calls.getBooking>({
    method: 'GET',
    path: 'admin/events/:id/bookings/:booking_id',
    params: { id: event._id, booking_id: bookingId },
  });
  if (query.data) return <BookingBody event={event} booking={query.data} onClose={onClose} />;
  return (
    <Dialog title={t('events.booking')} onClose={onClose}>
      <Loaded query={query}>{() => null}</Loaded>
      <Button look="quiet" onClick={onClose}>
        {t('shell.close')}
      </Button>
    </Dialog>
  );
}
