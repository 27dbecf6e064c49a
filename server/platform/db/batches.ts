import { getTableName, sql, type SQL } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import { giveWay } from '../give-way.ts';

const BATCH_SIZE = 500;

/** Hands out a long list in parts, such as one for each statement, and gives way between them. */
export async function* inBatches<Item>(
  items: readonly Item[],
  size = BATCH_SIZE,
): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    if (start > 0) await giveWay();
    yield items.slice(start, start + size);
  }
}

/** The `set` of an upsert that takes these fields from the row that was to be inserted. */
export function excludedColumns(fields: readonly string[]): Record<string, SQL> {
  return Object.fromEntries(
    fields.map((field) => [field, sql`excluded.${sql.identifier(toSnakeCase(field))}`]),
  );
}

/** For a list of any length, in one parameter. */
export function textList(values: string[]): SQL {
  return sql`(select jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb))`;
}

const columnNames = new Map<string, string>();

export function columnOf(key: string): string {
  const name = columnNames.get(key) ?? toSnakeCase(key);
  columnNames.set(key, name);
  return name;
}

/** PostgreSQL refuses JSON with half of a surrogate pair, which a shortened text may end in. */
function wellFormed(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll(/\p{Surrogate}/gu, '\uFFFD') : value;
}

/** Rows as the JSON that `json_populate_recordset` reads. */
export function asRecords(rows: object[]): string {
  return JSON.stringify(
    rows.map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([key, value]) => [columnOf(key), wellFormed(value)]),
      ),
    ),
  );
}

/** Many rows of a table in one parameter, which is far quicker to build than one for each value. */
export function jsonRows(table: PgTable, rows: object[]): SQL {
  return sql`json_populate_recordset(null::${sql.identifier(getTableName(table))}, ${asRecords(rows)}::text::json)`;
}
