import type { TFunction } from 'i18next';
import { wordAnswer } from '#common/events/answers.ts';
import type { Bed, ShownAttendee, ShownBooking } from '#common/events/api/bookings.ts';
import type { Availability, ShownEvent } from '#common/events/api/events.ts';
import type { Sex } from '#common/events/kinds.ts';
import { formatDay } from '#common/platform/days.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import type { Fact } from '#src/components/facts.tsx';
import { todayIn } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';

export function formatDays({
  start_day,
  end_day,
}: Pick<ShownEvent, 'start_day' | 'end_day'>): string {
  return [...new Set([start_day, end_day])].map(formatDay).join(' – ');
}

export function formatWeekday(day: string): string {
  const language = currentLanguage();
  const weekday = new Date(day).toLocaleDateString(language === 'pt' ? 'pt-PT' : language, {
    weekday: 'long',
    timeZone: 'UTC',
  });
  return `${weekday.charAt(0).toUpperCase()}${weekday.slice(1)} ${formatDay(day)}`;
}

export function formatPrice(t: TFunction, priceMinor: number, currency: Currency): string {
  return priceMinor === 0 ? t('events.free') : formatMoney(priceMinor, currency);
}

export function describeBed(bed: Bed | null): string | undefined {
  return bed ? `${bed.block} · ${bed.room}` : undefined;
}

export function describeRefundRule(
  t: TFunction,
  {
    refund_percent: percent,
    refund_until: until,
  }: Pick<ShownEvent, 'refund_percent' | 'refund_until'>,
): string {
  return percent === 0
    ? t('events.no_refunds')
    : t('events.refund_rule', { percent, date: formatDay(until) });
}

/** The unpaid parts of a refund, by status. */
export function openRefundFacts(
  t: TFunction,
  booking: Pick<
    ShownBooking,
    'currency' | 'refund_due_minor' | 'refunded_minor' | 'owed_minor' | 'stalled_minor'
  >,
): Fact[] {
  const { owed_minor: owedMinor, stalled_minor: stalledMinor } = booking;
  const comingMinor = booking.refund_due_minor - booking.refunded_minor - owedMinor - stalledMinor;
  const ifAny = (minor: number): string | false =>
    minor > 0 && formatMoney(minor, booking.currency);
  return [
    [t('events.refund_coming'), ifAny(comingMinor)],
    [t('events.refund_stalled'), ifAny(stalledMinor)],
    [t('events.refund_owed'), ifAny(owedMinor)],
  ];
}

export function answerFacts(t: TFunction, { answers }: ShownAttendee): Fact[] {
  return answers.map((answer) => [
    answer.label,
    wordAnswer(answer, { yes: t('events.yes'), no: t('events.no') }),
  ]);
}

export function freeBedsFor({ free }: Availability['kinds'][number], sex?: Sex): number {
  return free.any + (sex ? free[sex] : free.male + free.female);
}

export function costsMoney(event: ShownEvent, availability: Availability | undefined): boolean {
  return event.fee_minor > 0 || availability?.kinds.some((kind) => kind.price_minor > 0) === true;
}

/** Whether a booking still has a ticket to show, or money on its way back. */
export function isCurrent({
  status,
  event,
  refund_due_minor: dueMinor,
  refunded_minor: refundedMinor,
}: ShownBooking): boolean {
  return (
    dueMinor > refundedMinor ||
    (status !== 'cancelled' && event.end_day >= todayIn(event.time_zone))
  );
}
