import { TZDate } from '@date-fns/tz';
import { and, gte, lt, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addDays } from '#common/platform/days.ts';
import { assertDateOrder, type DayRange } from './filters.ts';

export function startOfDay(day: string, timeZone: string): Date {
  const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
  return new Date(new TZDate(year, month - 1, date, timeZone).getTime());
}

/** For a column of instants, which has no day until a time zone is named. */
export function withinLocalDays(
  column: PgColumn,
  range: DayRange & { time_zone: string },
): SQL | undefined {
  assertDateOrder(range);
  const { from, to, time_zone: zone } = range;
  return and(
    from === undefined ? undefined : gte(column, startOfDay(from, zone)),
    to === undefined ? undefined : lt(column, startOfDay(addDays(to, 1), zone)),
  );
}
