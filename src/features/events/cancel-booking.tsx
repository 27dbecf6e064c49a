import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { cancelOwnBooking, type ShownBooking } from '#common/events/api/bookings.ts';
import { refundMinorFor, refundPercentOn } from '#common/events/terms.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { CheckList } from '#src/components/check-list.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Notice } from '#src/components/notice.tsx';
import { todayIn } from '#src/lib/format-time.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm, type FieldProps } from '#src/lib/use-form.ts';

interface WhoCancelsProps extends FieldProps<string[]> {
  party: { _id: string; name: string }[];
  /** Without it, the whole party cancels, and is only named. */
  mayChoose: boolean;
}

export function WhoCancelsField({ party, mayChoose, ...field }: WhoCancelsProps): ReactElement {
  const { t } = useTranslation();
  const names = party.map(({ name }) => name).join(', ');
  if (!mayChoose) return <p className="font-semibold">{t('events.whose_places', { names })}</p>;
  const choices = party.map(({ _id, name }) => ({ value: _id, label: name }));
  return <CheckList {...field} legend={t('events.who_cancels')} choices={choices} />;
}

function CancelDialog({
  booking,
  onClose,
}: {
  booking: ShownBooking;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const { _id: id, status, event, currency, payment } = booking;
  const party = booking.attendees.filter(
    (each) => each.status !== 'cancelled' && each.checked_in_at === null,
  );
  const mayChoose = status === 'confirmed' && party.length > 1;
  const percent =
    status === 'unplaced' ? 100 : refundPercentOn(todayIn(event.time_zone), booking.refund_rules);
  const refundFor = (ids: string[]): number =>
    refundMinorFor(
      booking,
      party.filter(({ _id }) => ids.includes(_id)),
      percent,
    );
  const form = useForm(
    { attendee_ids: mayChoose ? [] : party.map(({ _id }) => _id) },
    {
      check: ({ attendee_ids }) => ({
        attendee_ids: attendee_ids.length === 0 && t('events.choose_who'),
      }),
      send({ attendee_ids }) {
        const body = { attendee_ids, refund_minor: refundFor(attendee_ids) };
        return runMutation({ call: cancelOwnBooking, params: { id }, body }, onClose, {
          invalidates: 'always',
        });
      },
    },
  );
  return (
    <Dialog title={t('events.cancel')} onClose={onClose}>
      <p className="text-soft">{t('events.cancel_text')}</p>
      <Form {...form.frame} look="danger" action={t('events.cancel_confirm')}>
        <WhoCancelsField {...form.field('attendee_ids')} party={party} mayChoose={mayChoose} />
        {booking.paid_minor > 0 && (
          <Facts
            rows={[
              [
                t('events.you_get_back', { percent }),
                formatMoney(refundFor(form.values.attendee_ids), currency),
              ],
            ]}
          />
        )}
        {(payment?.status === 'pending' || payment?.checkout_open) && (
          <Notice tone="waiting" icon={TriangleAlert}>
            {t('events.cancel_warning')}
          </Notice>
        )}
      </Form>
      <Button onClick={onClose}>{t('gift.cancel.keep')}</Button>
    </Dialog>
  );
}

export function CancelBooking({ booking }: { booking: ShownBooking }): ReactElement | null {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const { event, attendees } = booking;
  const over =
    event.status === 'cancelled' ||
    (booking.status === 'confirmed' && todayIn(event.time_zone) > event.end_day);
  if (over || !attendees.some((each) => each.status !== 'cancelled' && each.checked_in_at === null))
    return null;
  return (
    <>
      <Button look="quiet" onClick={() => setAsking(true)}>
        {t('events.cancel')}
      </Button>
      {asking && <CancelDialog booking={booking} onClose={() => setAsking(false)} />}
    </>
  );
}
