import { sql, type GetColumnData, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { queryRows, type Db } from './database.ts';

type Field = PgColumn | SQL;
type Fields = Record<string, Field>;

/** The driver gives an instant as text, which `new Date` reads. */
type FromDriver<Value> = Value extends Date ? string : Value;
type ValueOf<Selected extends Field> = Selected extends PgColumn
  ? FromDriver<GetColumnData<Selected>>
  : Selected extends SQL<infer Value>
    ? Value
    : never;

export type RowOf<Selected extends Fields> = { [Name in keyof Selected]: ValueOf<Selected[Name]> };

/** A column of a table that a left join may not find. */
export function orNull<Column extends PgColumn>(column: Column): SQL<ValueOf<Column> | null> {
  return sql`${column}`;
}

/** Rows as the driver gives them. For thousands of rows, Drizzle's `select` spends more on mapping each cell than the database on reading it. */
export function selectRows<Selected extends Fields>(
  db: Db,
  fields: Selected,
  from: SQL,
): Promise<RowOf<Selected>[]> {
  const named = Object.entries(fields).map(
    ([name, field]) => sql`${field} as ${sql.identifier(name)}`,
  );
  return queryRows(db, sql`select ${sql.join(named, sql`, `)} from ${from}`);
}

/** Like `inArray`, with all the ids in one parameter. */
export function inIds(column: PgColumn, ids: string[]): SQL {
  return sql`${column} = any(${`{${ids.join(',')}}`}::text::uuid[])`;
}
