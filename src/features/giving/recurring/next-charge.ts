import type { Plan } from '#common/giving/api/recurring.ts';
import { daysFrom, type Schedule } from '#common/giving/recurring/schedule.ts';
import type { RepeatDraft } from '../give/gift-draft.ts';

type Dates = Pick<
  Plan,
  'frequency' | 'start_day' | 'end_day' | 'next_day' | 'skipped_days' | 'history'
>;

export function scheduleOf({ frequency, start_day, end_day }: Dates): Schedule {
  return { frequency, startDay: start_day, endDay: end_day };
}

/** The first dates from today on that are neither skipped nor past and done with, by a plan's own schedule or an edited one. */
export function openDays(
  plan: Dates,
  today: string,
  most: number,
  schedule = scheduleOf(plan),
): string[] {
  const taken = new Set([...plan.skipped_days, ...plan.history.map(({ day }) => day)]);
  const moved = schedule.frequency !== plan.frequency || schedule.startDay !== plan.start_day;
  const from = !moved && plan.next_day !== null && plan.next_day > today ? plan.next_day : today;
  const days: string[] = [];
  for (const day of daysFrom(schedule, from)) {
    if (!taken.has(day) && days.push(day) >= most) break;
  }
  return days;
}

/** Until its member picks a start, a new frequency counts from the next charge, and the old one from where it did. */
export function startFor(plan: Dates, frequency: RepeatDraft['frequency'], today: string): string {
  if (frequency === plan.frequency) return plan.start_day;
  return openDays(plan, today, 1, { ...scheduleOf(plan), endDay: null })[0] ?? today;
}
