import { and, like, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { onlyRow, queryRows, type Db } from '../db/database.ts';
import { matchesWordPrefixes } from '../db/text-search.ts';
import { matchEveryWord } from './filters.ts';

/** Up to here it is quicker to look up each one's rows. Beyond, they are common enough to be met soon in the list's order. */
const MOST_LOOKED_UP = 4000;

type Keyed = PgTable & { id: PgColumn };

/**
 * PostgreSQL cannot tell a rare word from a common one, and the plan for either takes seconds for the other.
 * So it is asked first. Gives the rows whose `column` holds the id of one that is `found`, or `ifMany` if that is common.
 */
async function prefetchOrScan(
  db: Db,
  table: Keyed,
  found: SQL,
  column: PgColumn,
  ifMany: SQL,
): Promise<SQL | undefined> {
  const { ids } = onlyRow(
    await queryRows<{ ids: string | null }>(
      db,
      sql`with found as materialized (select id from ${table} where ${found})
        select array_agg(id)::text as ids from (select id from found limit ${MOST_LOOKED_UP + 1}) some_found`,
    ),
  );
  if (ids === null) return undefined;
  if (ids.split(',').length > MOST_LOOKED_UP) return ifMany;
  return sql`${column} = any(array(select unnest(${ids}::text::${sql.raw(column.getSQLType())}[])))`;
}

/** The rows that an index finds, if there are any. Many are met in the list's order instead, with the index left alone. */
export async function prefetchMatchingIds(
  db: Db,
  table: Keyed,
  found: SQL | undefined,
): Promise<SQL | undefined> {
  return found && prefetchOrScan(db, table, found, table.id, sql`coalesce(${found}, false)`);
}

/** A text column's id, or null where it holds something else. */
export function asUuid(column: PgColumn): SQL {
  return sql`case when ${column} ~ '^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then ${column}::uuid end`;
}

/** The rows whose `column` points to someone with a name, if there is anyone. */
export function prefetchIdsByName(
  db: Db,
  column: PgColumn,
  table: Keyed & { searchName: PgColumn },
  q: string,
): Promise<SQL | undefined> {
  const id = column.getSQLType() === 'uuid' ? column : asUuid(column);
  const name = sql`own.search_name`;
  const found = and(
    matchEveryWord(q, (pattern) => like(name, pattern)),
    matchesWordPrefixes(name, q),
  );
  const rowByRow = sql`(select ${found} from ${table} own where own.id = ${id})`;
  return prefetchOrScan(db, table, matchesWordPrefixes(table.searchName, q), column, rowByRow);
}

/** Adds conditions to a search, unless the search is undefined. */
export function onlyWhere(
  way: SQL | undefined,
  ...conditions: (SQL | undefined)[]
): SQL | undefined {
  return way && and(...conditions, way);
}
