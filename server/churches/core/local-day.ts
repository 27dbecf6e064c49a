import { OLDEST_COUNT_DAYS } from '#common/books/counts/sheet.ts';
import { dayIn, daysBetween } from '#common/platform/days.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';

interface Zoned {
  timeZone: string;
}

/** By the calendar of a church or an event, wherever the device is. */
export function todayAt({ clock }: LocalContext, { timeZone }: Zoned): string {
  return dayIn(clock.now(), timeZone);
}

/** For the day of something that is written into a church's books. */
export function assertPlausibleDay(
  ctx: LocalContext,
  church: Zoned,
  day: string,
  field = 'day',
): void {
  const age = daysBetween(day, todayAt(ctx, church));
  if (age < 0) throw new ApiError('day_in_future', { field });
  if (age > OLDEST_COUNT_DAYS) throw new ApiError('day_too_old', { field });
}
