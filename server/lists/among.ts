import { and, like, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { onlyRow, queryRows, type Db } from '../db/database.ts';
import { beginsWords } from '../db/words.ts';
import { everyWord } from './filters.ts';

/** Up to here it is quicker to look up each one's rows. Beyond, they are common enough to be met soon in the list's order. */
const MOST_LOOKED_UP = 4000;

type Named = PgTable & { id: PgColumn; searchName: PgColumn };

/**
 * The rows whose `column` points to someone with a name, if there is anyone. PostgreSQL cannot tell
 * a rare name from a common one, and the plan for either takes seconds for the other. So it is asked first.
 */
export async function amongNamed(
  db: Db,
  column: PgColumn,
  table: Named,
  q: string,
): Promise<SQL | undefined> {
  const named = beginsWords(table.searchName, q);
  const { ids } = onlyRow(
    await queryRows<{ ids: string | null }>(
      db,
      sql`with found as materialized (select id from ${table} where ${named})
        select array_agg(id)::text as ids from (select id from found limit ${MOST_LOOKED_UP + 1}) some_found`,
    ),
  );
  if (ids === null) return undefined;
  const type = column.getSQLType();
  if (ids.split(',').length <= MOST_LOOKED_UP)
    return sql`${column} = any(array(select unnest(${ids}::text::${sql.raw(type)}[])))`;
  const id =
    type === 'uuid'
      ? column
      : sql`substring(${column} from '^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$')::uuid`;
  const name = sql`own.search_name`;
  const found = and(
    everyWord(q, (pattern) => like(name, pattern)),
    beginsWords(name, q),
  );
  return sql`(select ${found} from ${table} own where own.id = ${id})`;
}

/** A way of searching with a further condition, if there is such a way. */
export function onlyWhere(
  way: SQL | undefined,
  ...conditions: (SQL | undefined)[]
): SQL | undefined {
  return way && and(...conditions, way);
}
