import { inArray, like, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import { churches } from './tables/churches.ts';

/** More ids than this would take longer to plan with than to look up again. */
const MOST_LISTED = 200;

export function atChurchNamed(churchId: PgColumn, pattern: string): SQL {
  return sql`${churchId} in (select id from churches where search_text like ${pattern})`;
}

/** The rows at churches that have every word of a search, if there are any such churches. */
export async function atMatchingChurches(
  db: Db,
  churchId: PgColumn,
  q: string,
): Promise<SQL | undefined> {
  const found = db
    .select({ id: churches.id })
    .from(churches)
    .where(matchEveryWord(q, (pattern) => like(churches.searchText, pattern)));
  const some = await queryRows<{ id: string }>(
    db,
    sql`select id from ${found} found limit ${MOST_LISTED + 1}`,
  );
  if (some.length === 0) return undefined;
  return some.length > MOST_LISTED ? inArray(churchId, found) : inArray(churchId, idsOf(some));
}
