import { getTableName, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { asRecords, columnOf } from './batches.ts';
import type { Db } from './database.ts';
import { statement, type Statement } from './statement.ts';

/** There is one for each table and set of columns, made when it is first needed. */
const made = new Map<string, Statement<'records', { rows: unknown[] }>>();

async function insert(db: Db, table: PgTable, rows: object[], ending = ''): Promise<unknown[]> {
  if (rows.length === 0) return [];
  const given = rows.flatMap((row) =>
    Object.entries(row).filter(([, value]) => value !== undefined),
  );
  const columns = [...new Set(given.map(([key]) => key))].map((key) => `"${columnOf(key)}"`).join();
  const name = getTableName(table);
  const head = `insert into ${name} (${columns}) select ${columns} from json_populate_recordset(null::${name}`;
  const known =
    made.get(head + ending) ??
    statement(
      ['records'],
      (_db, { records }) => sql`${sql.raw(head)}, ${records}::text::json) ${sql.raw(ending)}`,
    );
  made.set(head + ending, known);
  return (await known(db, { records: asRecords(rows) })).rows;
}

/** Adds any number of rows in one statement. A column takes its default only if every row leaves it out. */
export async function addRows<T extends PgTable>(
  db: Db,
  table: T,
  rows: T['$inferInsert'][],
): Promise<void> {
  await insert(db, table, rows);
}

/** Like `addRows`, but skips a row whose unique `key` is taken. Gives those that it added. */
export async function addNewRows<T extends PgTable, Row extends T['$inferInsert'] & { id: string }>(
  db: Db,
  table: T,
  key: keyof Row & string,
  rows: Row[],
): Promise<Row[]> {
  const added = await insert(
    db,
    table,
    rows,
    `on conflict (${columnOf(key)}) do nothing returning id`,
  );
  const ids = new Set((added as { id: string }[]).map(({ id }) => id));
  return rows.filter(({ id }) => ids.has(id));
}
