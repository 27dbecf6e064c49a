import { addDays, addMonths, daysBetween } from '#common/platform/days.ts';
import { MAX_START_MONTHS, type Frequency } from './plans.ts';

/** Days are the church's, and never pass through a time zone. */
export interface Schedule {
  frequency: Frequency;
  startDay: string;
  endDay: string | null;
}

const STEPS: Record<Frequency, { days: number; months?: number }> = {
  weekly: { days: 7 },
  fortnightly: { days: 14 },
  monthly: { days: 31, months: 1 },
  quarterly: { days: 92, months: 3 },
  yearly: { days: 366, months: 12 },
};

/** Counted from the start, never from the date before, so that a short month moves no later one. */
function nthDay({ frequency, startDay }: Schedule, index: number): string {
  const { days, months } = STEPS[frequency];
  return months ? addMonths(startDay, months * index) : addDays(startDay, days * index);
}

/** The schedule's days from one on, that day included. Without an end, it never stops. */
export function* daysFrom(schedule: Schedule, from: string): Generator<string, undefined> {
  const { frequency, startDay, endDay } = schedule;
  // No step is longer than `days`, so this is never past the first that is wanted.
  const first = Math.max(0, Math.floor(daysBetween(startDay, from) / STEPS[frequency].days));
  for (let index = first; ; index += 1) {
    const day = nthDay(schedule, index);
    if (endDay !== null && day > endDay) return undefined;
    if (day >= from) yield day;
  }
}

export function nextDays(schedule: Schedule, from: string, most: number): string[] {
  const days: string[] = [];
  for (const day of daysFrom(schedule, from)) {
    if (days.push(day) >= most) break;
  }
  return days;
}

export function fallsOn(schedule: Schedule, day: string): boolean {
  return daysFrom(schedule, day).next().value === day;
}

export type ScheduleFault = 'start_in_past' | 'start_too_far' | 'end_before_start';

export function faultOf({ startDay, endDay }: Schedule, today: string): ScheduleFault | undefined {
  if (startDay < today) return 'start_in_past';
  if (startDay > addMonths(today, MAX_START_MONTHS)) return 'start_too_far';
  return endDay !== null && endDay < startDay ? 'end_before_start' : undefined;
}
