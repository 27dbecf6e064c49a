import { TZDate } from '@date-fns/tz';
import { and, eq, gte, like, lt, lte, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addDays } from '#common/platform/days.ts';
import { ApiError } from '../api-error.ts';
import { foldedText, wordsIn } from '../db/text-search.ts';

const LEAST_NUMBER_DIGITS = 5;

/** A phone number, or the start of one, that was typed in groups: `+233 55 222` as `055222`. */
function joinedNumber(q: string): string | undefined {
  if (!/^\(?[+0][\d\s\p{Cf}\p{Pd}().]+$/u.test(q)) return undefined;
  const digits = q
    .replace(/\D/gu, '')
    .replace(/^00/u, '')
    .replace(/^2330?/u, '0');
  return digits.length >= LEAST_NUMBER_DIGITS && digits !== q ? digits : undefined;
}

/** Rows that match every word of a search, or its digits as one number. Folding leaves no wildcard in a word. */
export function matchEveryWord(
  q: string,
  matches: (pattern: string) => SQL | undefined,
): SQL | undefined {
  const [words, number] = [wordsIn(q), joinedNumber(q)];
  if (words.length === 0) return sql`false`;
  const byWords = and(...words.map((word) => matches(`%${word}%`)));
  return number === undefined ? byWords : or(byWords, matches(`%${number}%`));
}

/** A search through one text, if a search was given. */
export function hasWords(text: SQL | PgColumn, q: string | undefined): SQL | undefined {
  return q ? matchEveryWord(q, (pattern) => like(foldedText(text), pattern)) : undefined;
}

export interface DayRange {
  from?: string;
  to?: string;
}

export function assertDateOrder({ from, to }: DayRange): void {
  if (from !== undefined && to !== undefined && to < from)
    throw new ApiError('end_before_start', { field: 'to' });
}

export function withinDays(column: PgColumn, range: DayRange): SQL | undefined {
  assertDateOrder(range);
  const { from, to } = range;
  return and(
    from === undefined ? undefined : gte(column, from),
    to === undefined ? undefined : lte(column, to),
  );
}

/** A filter that applies only if it was given. */
export function equals(column: PgColumn, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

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
