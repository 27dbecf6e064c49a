import { nextDays } from '#common/giving/recurring/schedule.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { scheduleOf } from './next-charge.ts';
import { pendingStatus, type PlanView } from './use-plans.ts';

const DATES_SHOWN = 4;

export interface ComingDate {
  day: string;
  /** Once the waiting changes are through. */
  skipped: boolean;
  waiting: boolean;
}

/** The device's copy can be old, so a date that has passed is left out. */
export function comingDates(view: PlanView): ComingDate[] {
  const { plan, waiting } = view;
  const { next_day, skipped_days, status, church } = plan;
  const [first] = [next_day ?? [], skipped_days].flat().sort();
  if (first === undefined || status !== 'active' || pendingStatus(view) !== 'active') return [];
  const today = todayIn(church.time_zone);
  const most = DATES_SHOWN + skipped_days.length + waiting.length;
  return nextDays(scheduleOf(plan), first > today ? first : today, most).map((day) => {
    const order = waiting.findLast((each) => each.day === day);
    return {
      day,
      skipped: order ? order.action === 'skip' : skipped_days.includes(day),
      waiting: order !== undefined,
    };
  });
}

/** When it next falls due, once the waiting changes are through. */
export function nextDueDay(view: PlanView): string | undefined {
  return comingDates(view).find(({ skipped }) => !skipped)?.day;
}
