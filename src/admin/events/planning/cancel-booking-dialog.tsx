import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { cancelBooking, type BookingDetail } from '#common/events/api/event-desk.ts';
import { refundMinorFor } from '#common/events/terms.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { WhoCancelsField } from '#src/features/events/cancel-booking.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useToast } from '#src/staff/mutation-feedback.ts';
import type { OfEvent } from './event-frame.tsx';

export interface BookingProps extends OfEvent {
  booking: BookingDetail;
  onClose: () => void;
}

/** Returns the success handler for a change to a booking. A failed refund never shows "Saved". */
export function useBookingSaved(onClose?: () => void): (booking: BookingDetail) => void {
  const { t } = useTranslation();
  const toast = useToast();
  return (booking) => {
    if (booking.owed_minor > 0) toast(t('planning.owed_text'));
    else if (booking.stalled_minor > 0) toast(t('events.refund_stalled'));
    else if (booking.refund_due_minor > booking.refunded_minor) toast(t('planning.refund_asked'));
    else toast(t('staff.saved'));
    onClose?.();
  };
}

export function CancelBookingDialog({ event, booking, onClose }: BookingProps): ReactElement {
  const { t } = useTranslation();
  const decided = useBookingSaved(onClose);
  const party = booking.attendees.filter(({ status }) => status !== 'cancelled');
  const confirmed = booking.status === 'confirmed';
  const mayChoose = confirmed && party.length > 1;
  const form = useForm<{ attendee_ids: string[]; refund: 'full' | 'by_rule' }>(
    {
      attendee_ids: mayChoose ? [] : party.map(({ _id }) => _id),
      refund: 'full',
    },
    {
      check: ({ attendee_ids }) => ({
        attendee_ids: attendee_ids.length === 0 && t('events.choose_who'),
      }),
      send: (body) =>
        runMutation(
          { call: cancelBooking, params: { id: event._id, booking_id: booking._id }, body },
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
      <WhoCancelsField {...form.field('attendee_ids')} party={party} mayChoose={mayChoose} />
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
