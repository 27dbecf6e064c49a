import { getTableName } from 'drizzle-orm';
import { eq } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { onlyRow, type Db } from './database.ts';
import { statement, type Statement } from './statement.ts';

// Statements about one row. There is one for each table and set of columns, made when it is first needed.

const made = new Map<string, Statement<string, unknown>>();

function run<Result>(
  db: Db,
  purpose: string,
  given: object,
  make: (names: string[]) => Statement<string, unknown>,
): Promise<Result> {
  const values = given as Record<string, unknown>;
  const names = Object.keys(values).filter((name) => values[name] !== undefined);
  const key = `${purpose} ${names.join(' ')}`;
  const known = made.get(key) ?? make(names);
  made.set(key, known);
  return known(db, values) as Promise<Result>;
}

function nameOf(column: PgColumn): string {
  return `${getTableName(column.table)}.${column.name}`;
}

/** `key` is a unique column. With `lock`, the row is held until the transaction ends. */
export async function findRow<T extends PgTable>(
  db: Db,
  table: T,
  key: PgColumn,
  value: string,
  lock?: 'no key update',
): Promise<T['$inferSelect'] | undefined> {
  const [row] = await run<T['$inferSelect'][]>(
    db,
    `find ${nameOf(key)} ${lock}`,
    { value },
    (names) =>
      statement(names, (on, blanks) => {
        const found = on.select().from<PgTable>(table).where(eq(key, blanks.value));
        return lock ? found.for(lock) : found;
      }),
  );
  return row;
}

export async function addRow<T extends PgTable>(
  db: Db,
  table: T,
  row: T['$inferInsert'],
): Promise<void> {
  await run(db, `add ${getTableName(table)}`, row, (names) =>
    statement(names, (on, blanks) => on.insert(table as PgTable).values(blanks)),
  );
}

/** Gives the row as it is stored. */
export async function insertRow<T extends PgTable>(
  db: Db,
  table: T,
  row: T['$inferInsert'],
): Promise<T['$inferSelect']> {
  return onlyRow(
    await run<T['$inferSelect'][]>(db, `insert ${getTableName(table)}`, row, (names) =>
      statement(names, (on, blanks) =>
        on
          .insert(table as PgTable)
          .values(blanks)
          .returning(),
      ),
    ),
  );
}

/** Gives the row as it now is. It must exist. */
export async function updateRow<T extends PgTable>(
  db: Db,
  table: T,
  key: PgColumn,
  value: string,
  changes: Partial<T['$inferSelect']>,
): Promise<T['$inferSelect']> {
  return onlyRow(
    await run<T['$inferSelect'][]>(
      db,
      `update ${nameOf(key)}`,
      { ...changes, $key: value },
      (names) =>
        statement(names, (on, { $key, ...blanks }) =>
          on
            .update(table as PgTable)
            .set(blanks)
            .where(eq(key, $key))
            .returning(),
        ),
    ),
  );
}
