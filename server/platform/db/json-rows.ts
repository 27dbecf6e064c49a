import { getTableColumns, getTableName, is, SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';

// Rows travel as JSON where speed matters: any number of them fit one parameter or one cell, and one
// `JSON.parse` costs far less than the driver and Drizzle spend on each of fifty columns.

export type Row = Record<string, unknown>;

interface Field {
  key: string;
  name: string;
  column: PgColumn;
}

export interface Layout {
  name: string;
  fields: Field[];
  /** Its primary key, if that is one column. */
  key: Field | undefined;
  /** A row of the defaults that are plain values, and else of nulls. */
  blank: Row;
}

const layouts = new Map<PgTable, Layout>();

export function layoutOf(table: PgTable): Layout {
  let layout = layouts.get(table);
  if (!layout) {
    const fields = Object.entries(getTableColumns(table)).map(([key, column]) => ({
      key,
      name: toSnakeCase(column.name),
      column,
    }));
    const defaults = fields.map(({ key, column }) => [
      key,
      is(column.default, SQL) ? null : (column.default ?? null),
    ]);
    layout = {
      name: getTableName(table),
      fields,
      key: fields.find(({ column }) => column.primary),
      blank: Object.fromEntries(defaults) as Row,
    };
    layouts.set(table, layout);
  }
  return layout;
}

export function readCell({ dataType }: PgColumn, value: unknown): unknown {
  return dataType === 'date' && value !== null ? new Date(value as string) : value;
}

/** Reads what `to_json` made of a row. It does not read `bytea`. */
export function readRow({ fields, blank }: Layout, json: Row): Row {
  // A copy of a finished object is far quicker to fill than one that grows a key at a time.
  const row = { ...blank };
  for (const { key, name, column } of fields) row[key] = readCell(column, json[name]);
  return row;
}

/** PostgreSQL refuses JSON with half of a surrogate pair, which a shortened text may end in. Only such a half is escaped as `\ud…`. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replaceAll(/\\(?:\\|ud[\da-f]{3})/gu, (escape) =>
    escape.length === 2 ? escape : '\uFFFD',
  );
}

/** A row under its columns' names, less its nulls. */
export function toRecord({ fields }: Layout, row: Row): Row {
  const record: Row = {};
  for (const { key, name } of fields) {
    const value = row[key] ?? null;
    if (value !== null) record[name] = value;
  }
  return record;
}

/** Many rows of a table in one parameter. What a row leaves out is null. */
export function jsonRows(table: PgTable, rows: object[]): SQL {
  const layout = layoutOf(table);
  const records = toJson(rows.map((row) => toRecord(layout, row as Row)));
  return sql`json_populate_recordset(null::${table}, ${records}::text::json)`;
}
