import { eq, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { onlyRow, type Db } from './database.ts';
import { draftOf, type Lock } from './draft.ts';
import { layoutOf, readRow, toRecord, type Row } from './json-rows.ts';
import { lookup } from './lookup.ts';
import { insertion, update } from './row-writes.ts';
import { sqlStatement } from './statement.ts';
import { write } from './writes.ts';

// Reads and writes of whole rows. They work alike on a pool, in a transaction and in a draft.

type Finder = (db: Db, value: string) => Promise<Row | undefined>;
const finders = new Map<PgColumn, Partial<Record<Lock | 'none', Finder>>>();

function finderBy(table: PgTable, key: PgColumn, lock?: Lock): Finder {
  if (!lock) {
    const type = key.getSQLType() as 'text' | 'uuid';
    const find = lookup(
      { value: type },
      { row: table },
      ({ value }) => sql`from ${table} where ${eq(key, value)}`,
      { ownChangesMatter: !key.primary },
    );
    return async (db, value) => (await find(db, { value }))[0]?.row;
  }
  const find = sqlStatement<'value', { row: Row }>(
    ['value'],
    ({ value }) =>
      sql`select to_json(${table}.*) as "row" from ${table} where ${eq(key, value)} for ${sql.raw(lock)}`,
  );
  return async (db, value) => {
    const [found] = await find(db, { value });
    return found && readRow(layoutOf(table), found.row);
  };
}

/** `key` is a unique column. With `lock`, the row is held until the transaction ends. */
export async function findRow<T extends PgTable>(
  db: Db,
  table: T,
  key: PgColumn,
  value: string,
  lock?: Lock,
): Promise<T['$inferSelect'] | undefined> {
  const known = finders.get(key) ?? {};
  finders.set(key, known);
  const draft = draftOf(db);
  const taken = draft ? undefined : lock;
  const find = (known[taken ?? 'none'] ??= finderBy(table, key, taken));
  const row = (key.primary && draft?.find(table, value)?.row) || (await find(db, value));
  if (draft && lock && row)
    draft.lock(draft.find(table, row[layoutOf(table).key?.key ?? '']) ?? draft.spoil(), lock);
  return row;
}

function defined(row: object): Row {
  const kept: Row = {};
  for (const [key, value] of Object.entries(row)) if (value !== undefined) kept[key] = value;
  return kept;
}

function withDefaults(table: PgTable, row: object): Row {
  return Object.assign({ ...layoutOf(table).blank }, defined(row));
}

function recordsOf(table: PgTable, rows: object[]): Row[] {
  return rows.map((row) => toRecord(layoutOf(table), withDefaults(table, row)));
}

/** Adds any number of rows in one statement. */
export async function addRows<T extends PgTable>(
  db: Db,
  table: T,
  rows: T['$inferInsert'][],
): Promise<void> {
  const draft = draftOf(db);
  if (draft) for (const row of rows) draft.add(table, withDefaults(table, row));
  else await write(db, insertion(table, 'nothing'), recordsOf(table, rows));
}

/** Adds a row, and gives it with its defaults. It does not show what a trigger has set. */
export async function addRow<T extends PgTable>(
  db: Db,
  table: T,
  given: T['$inferInsert'],
): Promise<T['$inferSelect']> {
  const row = withDefaults(table, given);
  await addRows(db, table, [row as T['$inferInsert']]);
  return row;
}

/** Like `addRows`, but skips a row whose unique `key` is taken. */
export function ensureRows<T extends PgTable>(
  db: Db,
  table: T,
  key: keyof T['$inferInsert'] & string,
  rows: T['$inferInsert'][],
): Promise<void> {
  return write(db, insertion(table, 'nothing', key), recordsOf(table, rows));
}

/** Like `ensureRows`, and gives those that it added. A draft stands only if it can add them all. */
export async function addNewRows<T extends PgTable, New extends T['$inferInsert'] & { id: string }>(
  db: Db,
  table: T,
  key: keyof New & string,
  rows: New[],
): Promise<New[]> {
  if (rows.length === 0 || draftOf(db)) return addRows(db, table, rows).then(() => rows);
  const added = await insertion(table, 'key', key).run(db, recordsOf(table, rows));
  const ids = new Set(added.map((row) => row.key));
  return rows.filter(({ id }) => ids.has(id));
}

/** Like `updateRow`, for a caller that needs no answer. On a pool, changes of one kind are made in batches. */
export async function changeRow<T extends PgTable>(
  db: Db,
  table: T,
  value: string,
  given: Partial<T['$inferSelect']>,
): Promise<void> {
  const layout = layoutOf(table);
  const changes = defined(given);
  const record = toRecord(layout, { ...changes, [onlyRow([layout.key]).key]: value });
  await update(table, Object.keys(changes), 'nothing').runInBatch(db, {
    key: value,
    value: record,
  });
}

/** Changes the row that has this primary key, and gives it as it now is. It must exist. */
export async function updateRow<T extends PgTable>(
  db: Db,
  table: T,
  value: string,
  given: Partial<T['$inferSelect']>,
): Promise<T['$inferSelect']> {
  const layout = layoutOf(table);
  const { key, column } = onlyRow([layout.key]);
  const changes = defined(given);
  const draft = draftOf(db);
  if (draft) {
    await findRow(db, table, column, value);
    return draft.change(onlyRow([draft.find(table, value)]), changes);
  }
  const record = toRecord(layout, { ...changes, [key]: value });
  const { row } = onlyRow(await update(table, Object.keys(changes), 'row').run(db, [record]));
  return readRow(layout, row as Row);
}
