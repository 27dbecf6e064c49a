import { addDays, addMonths } from './days.ts';

export const PERIODS = ['today', 'week', 'month', 'year'] as const;
export type PeriodName = (typeof PERIODS)[number];

export interface Stretch {
  from: string;
  to: string;
}

/** A church's week begins on Sunday. */
export function startOfPeriod(period: PeriodName, day: string): string {
  if (period === 'week') return addDays(day, -new Date(day).getUTCDay());
  if (period === 'today') return day;
  return period === 'month' ? `${day.slice(0, 7)}-01` : `${day.slice(0, 4)}-01-01`;
}

export function addPeriods(period: PeriodName, day: string, count: number): string {
  if (period === 'today' || period === 'week')
    return addDays(day, count * (period === 'week' ? 7 : 1));
  return addMonths(day, count * (period === 'year' ? 12 : 1));
}

/** A period up to a day, and the period before up to the same point, so that like meets like. */
export function stretchesOf(
  period: PeriodName,
  today: string,
): Record<'current' | 'previous', Stretch> {
  const upTo = (to: string): Stretch => ({ from: startOfPeriod(period, to), to });
  return { current: upTo(today), previous: upTo(addPeriods(period, today, -1)) };
}
