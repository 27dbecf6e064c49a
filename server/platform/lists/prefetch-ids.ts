import { and, like, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { onlyRow, queryRows, type Db } from '../db/database.ts';
import { matchesWordPrefixes } from '../db/text-search.ts';
import { matchEveryWord } from './filters.ts';

/** Up to here it is quicker to look up each one's rows. Beyond, they are common enough to be met soon in the list's order. */
const MOST_LOOKED_UP = 4000;

type Keyed = PgTable & { id: PgColumn };
type Named = Keyed & { searchName: PgColumn };

const COMMON = 'common';

/**
 * PostgreSQL cannot tell a rare word from a common one, and the plan for either takes seconds for the other.
 * So it is asked first. Gives the rows whose `column` holds the id of one that is `found`, unless that is common.
 */
async function prefetch(
  db: Db,
  table: Keyed,
  found: SQL,
  column: PgColumn,
): Promise<SQL | typeof COMMON | undefined> {
  const { count, ids } = onlyRow(
    await queryRows<{ count: number; ids: string | null }>(
      db,
      sql`with found as materialized (select id from ${table} where ${found})
        select count(*), case when count(*) <= ${MOST_LOOKED_UP} then array_agg(id)::text end as ids
        from (select id from found limit ${MOST_LOOKED_UP + 1}) some_found`,
    ),
  );
  if (count === 0) return undefined;
  if (ids === null) return COMMON;
  return sql`${column} = any(array(select unnest(${ids}::text::${sql.raw(column.getSQLType())}[])))`;
}

/** The rows that an index finds, if there are any. Many are met in the list's order instead, with the index left alone. */
export async function prefetchMatchingIds(
  db: Db,
  table: Keyed,
  found: SQL | undefined,
): Promise<SQL | undefined> {
  const rows = found && (await prefetch(db, table, found, table.id));
  return rows === COMMON ? sql`coalesce(${found}, false)` : rows;
}

/** A text column's id, or null where it holds something else. */
export function asUuid(column: PgColumn): SQL {
  return sql`case when ${column} ~ '^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then ${column}::uuid end`;
}

/** How a list's row leads to someone with a name. */
interface NameLink {
  column: PgColumn;
  table: Named;
  /** The rows of the list for which that name counts. */
  where?: SQL;
}

/** Reads the name of each row that a list passes. */
function hasName({ column, table, where }: NameLink, q: string): SQL | undefined {
  const matches = (name: SQL | PgColumn): SQL | undefined =>
    and(
      matchEveryWord(q, (pattern) => like(name, pattern)),
      matchesWordPrefixes(name, q),
    );
  if (column === table.id) return and(where, sql`coalesce(${matches(table.searchName)}, false)`);
  const id = column.getSQLType() === 'uuid' ? column : asUuid(column);
  return and(
    where,
    sql`(select ${matches(sql`own.search_name`)} from ${table} own where own.id = ${id})`,
  );
}

/**
 * The ways to find the rows that lead to someone with a name. A common name is sought by all of the links in one pass,
 * which ends with the page. By itself, a link that never leads to that name would read the whole list.
 */
export async function prefetchIdsByNames(
  db: Db,
  links: NameLink[],
  q: string,
): Promise<(SQL | undefined)[]> {
  const ways: (SQL | undefined)[] = [];
  for (const { column, table, where } of links) {
    const rows = await prefetch(db, table, matchesWordPrefixes(table.searchName, q), column);
    if (rows === COMMON) return [or(...links.map((link) => hasName(link, q)))];
    ways.push(onlyWhere(rows, where));
  }
  return ways;
}

/** The rows whose `column` points to someone with a name, if there is anyone. */
export async function prefetchIdsByName(
  db: Db,
  column: PgColumn,
  table: Named,
  q: string,
): Promise<SQL | undefined> {
  return (await prefetchIdsByNames(db, [{ column, table }], q))[0];
}

/** Adds conditions to a search, unless the search is undefined. */
export function onlyWhere(
  way: SQL | undefined,
  ...conditions: (SQL | undefined)[]
): SQL | undefined {
  return way && and(...conditions, way);
}
