import { getTableName, sql, type SQL } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';

/** Many rows of a table in one parameter, which is far quicker to build than one for each value. */
export function rowsFor(table: PgTable, rows: object[]): SQL {
  const names = Object.keys(rows[0] ?? {}).map((key) => [key, toSnakeCase(key)] as const);
  const records = rows.map((row) =>
    Object.fromEntries(
      names.map(([key, column]) => [column, (row as Record<string, unknown>)[key]]),
    ),
  );
  return sql`json_populate_recordset(null::${sql.identifier(getTableName(table))}, ${JSON.stringify(records)}::text::json)`;
}
