import { daysBetween } from '#common/platform/days.ts';
import { addPeriods, startOfPeriod, type DateSpan } from '#common/platform/periods.ts';
import { ApiError } from '../api-error.ts';

const MAX_POINTS = 1200;

type Interval = 'day' | 'week' | 'month';

export function intervalFor({ from, to }: DateSpan): Interval {
  const days = daysBetween(from, to);
  if (days <= 45) return 'day';
  return days <= 200 ? 'week' : 'month';
}

export function startsWithin({ from, to }: DateSpan, interval: Interval): string[] {
  const period = interval === 'day' ? 'today' : interval;
  const starts: string[] = [];
  for (let start = startOfPeriod(period, from); start <= to; start = addPeriods(period, start, 1)) {
    if (starts.push(start) > MAX_POINTS) throw new ApiError('range_too_long', { field: 'from' });
  }
  return starts;
}
