import { addMonths } from '#common/platform/days.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import { splitByWeights } from '#common/platform/money/split.ts';

// The months that a tithe is for, each as `YYYY-MM`. They place it on the tithe card, and nowhere else.

export const MAX_TITHE_MONTHS = 24;

/** How many months before and after the present one a form offers. */
const OFFERED = { before: 12, after: 11 };
/** Wider, since a gift can wait in an outbox for weeks, and the phone's clock can be wrong. */
const ACCEPTED = { before: 36, after: 24 };

/** Takes a month or a day. */
export function monthAfter(month: string, count: number): string {
  return addMonths(`${month.slice(0, 7)}-01`, count).slice(0, 7);
}

/** The months that a form offers on a day, oldest first. */
export function titheMonthsOffered(day: string): string[] {
  const { before, after } = OFFERED;
  return Array.from({ length: before + 1 + after }, (_, index) => monthAfter(day, index - before));
}

/** Whether the server takes a month for a gift that reaches it on a day. */
export function isTitheMonthAccepted(month: string, day: string): boolean {
  return month >= monthAfter(day, -ACCEPTED.before) && month <= monthAfter(day, ACCEPTED.after);
}

/**
 * Equal parts that add up exactly, with odd units in the earliest months. Pass what is left
 * after refunds, so that a refund comes off every month alike.
 */
export function spreadOverMonths(
  amountMinor: number,
  months: readonly string[],
): { month: string; amountMinor: number }[] {
  const parts = splitByWeights(
    amountMinor,
    months.map(() => 1),
  );
  return [...months].sort().map((month, index) => ({ month, amountMinor: parts[index] ?? 0 }));
}

/** `March 2026, November–December 2026`. Empty for no months. */
export function formatTitheMonths(
  months: readonly string[] | null | undefined,
  language: string,
): string {
  const runs: { first: string; last: string }[] = [];
  for (const month of [...(months ?? [])].sort()) {
    const run = runs[runs.length - 1];
    if (run && monthAfter(run.last, 1) === month) run.last = month;
    else runs.push({ first: month, last: month });
  }
  return runs
    .map(({ first, last }) => {
      const end = formatMonth(last, language, 'long');
      if (first === last) return end;
      const sameYear = first.slice(0, 4) === last.slice(0, 4);
      return `${formatMonth(first, language, sameYear ? 'name' : 'long')}–${end}`;
    })
    .join(', ');
}
