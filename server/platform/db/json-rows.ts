import { getTableName } from 'drizzle-orm';
import { sql, type SQL } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';

const columnNames = new Map<string, string>();

function columnOf(key: string): string {
  const name = columnNames.get(key) ?? toSnakeCase(key);
  columnNames.set(key, name);
  return name;
}

/** Rows as the JSON that `json_populate_recordset` reads. */
export function asRecords(rows: object[]): string {
  return JSON.stringify(
    rows.map((row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [columnOf(key), value])),
    ),
  );
}

/** Many rows of a table in one parameter, which is far quicker to build than one for each value. */
export function jsonRows(table: PgTable, rows: object[]): SQL {
  return sql`json_populate_recordset(null::${sql.identifier(getTableName(table))}, ${asRecords(rows)}::text::json)`;
}
