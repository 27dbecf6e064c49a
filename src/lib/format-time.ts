import { dayIn, formatInstant } from '#common/platform/days.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';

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

/** "5 minutes ago", in a language. */
export function formatAge(since: number, language: string): string {
  const ageMs = Date.now() - since;
  const format = new Intl.RelativeTimeFormat(language === 'pt' ? 'pt-PT' : language);
  if (ageMs >= DAY_MS) return format.format(-Math.floor(ageMs / DAY_MS), 'day');
  if (ageMs >= HOUR_MS) return format.format(-Math.floor(ageMs / HOUR_MS), 'hour');
  if (ageMs >= MINUTE_MS) return format.format(-Math.floor(ageMs / MINUTE_MS), 'minute');
  return format.format(-Math.max(1, Math.floor(ageMs / SECOND_MS)), 'second');
}
