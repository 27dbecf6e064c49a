import { and, eq, gte, like, lte, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { ApiError } from '../api-error.ts';
import { folded, wordsIn } from '../db/words.ts';

/** Rows that match every word of a search. Folding leaves no wildcard in a word. */
export function everyWord(
  q: string,
  matches: (pattern: string) => SQL | undefined,
): SQL | undefined {
  const words = wordsIn(q);
  return words.length === 0 ? sql`false` : and(...words.map((word) => matches(`%${word}%`)));
}

/** A search through one text, if a search was given. */
export function hasWords(text: SQL | PgColumn, q: string | undefined): SQL | undefined {
  return q ? everyWord(q, (pattern) => like(folded(text), pattern)) : undefined;
}

export interface DayRange {
  from?: string;
  to?: string;
}

export function refuseBackwards({ from, to }: DayRange): void {
  if (from !== undefined && to !== undefined && to < from)
    throw new ApiError('end_before_start', { field: 'to' });
}

export function withinDays(column: PgColumn, range: DayRange): SQL | undefined {
  refuseBackwards(range);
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
