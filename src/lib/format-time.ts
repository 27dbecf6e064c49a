import { dayIn, formatInstant } from '#common/platform/days.ts';

/** An instant from the API, in the device's time zone. */
export function formatTime(instant: string): string {
  return formatInstant(new Date(instant), deviceTimeZone());
}

export function deviceTimeZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

export function todayIn(timeZone: string): string {
  return dayIn(new Date(), timeZone);
}
