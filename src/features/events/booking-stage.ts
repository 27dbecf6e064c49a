import type { TFunction } from 'i18next';
import { Ban, Check, Hourglass, TimerOff, type LucideIcon } from 'lucide-react';
import type { ShownBooking } from '#common/events/api/bookings.ts';
import type { Tone } from '#src/components/notice.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import { pendingStage, STAGES } from '#src/features/payments/payment-stage.ts';

type StatusMessage = { icon: LucideIcon; tone: Tone; title: string; text: string };

/** The words that a gift has for these speak of a gift. */
const OWN_WORDS = ['gateway_busy', 'gateway_unavailable', 'amount_mismatch'] as const;

function whileUnpaid(t: TFunction, { status, payment }: ShownBooking): StatusMessage {
  const step = payment?.next_step;
  if (status === 'expired' && (payment?.status !== 'pending' || step === 'open_checkout'))
    return {
      icon: TimerOff,
      tone: 'bad',
      title: t('events.stage.expired.title'),
      text: t('events.stage.expired.text'),
    };
  if (!payment || payment.status === 'pending' || payment.automatic) {
    const stage = pendingStage(step);
    const wallet = payment ? describeMethod(t, payment.method) : '';
    return {
      ...STAGES[stage],
      title: t(`gift.stage.${stage}.title`),
      text: t(`gift.stage.${stage}.text`, { wallet }),
    };
  }
  const { reason = 'gateway_busy' } = payment;
  const own = OWN_WORDS.find((each) => each === reason);
  const stage = payment.status === 'failed' ? 'failed' : 'waiting';
  return {
    ...STAGES[stage],
    title: t(`gift.stage.${stage}.title`),
    text: own ? t(`events.reason.${own}`) : t(`gift.reason.${reason}`),
  };
}

/** The icon, title and text for a booking's status. Only a confirmed one looks like success. */
export function describeBooking(t: TFunction, booking: ShownBooking): StatusMessage {
  const { status, event } = booking;
  if (event.status === 'cancelled')
    return {
      icon: Ban,
      tone: 'bad',
      title: t('events.called_off'),
      text: event.cancel_reason ?? '',
    };
  if (status === 'held' || status === 'expired') return whileUnpaid(t, booking);
  const looks = {
    confirmed: { icon: Check, tone: 'good' },
    unplaced: { icon: Hourglass, tone: 'waiting' },
    cancelled: { icon: Ban, tone: 'neutral' },
  } as const;
  return {
    ...looks[status],
    title: t(`events.stage.${status}.title`),
    text: t(`events.stage.${status}.text`),
  };
}
