import { Column, getTableName, is, SQL, type DriverValueDecoder } from 'drizzle-orm';
import type { SelectedFieldsOrdered } from 'drizzle-orm/pg-core';
import { groupBy } from '#common/platform/group-by.ts';

type Row = Record<string, unknown>;

function decoderOf(field: unknown): DriverValueDecoder<unknown, unknown> {
  if (is(field, Column)) return field;
  const expression = is(field, SQL.Aliased) ? field.sql : field;
  return (expression as { decoder: DriverValueDecoder<unknown, unknown> }).decoder;
}

/**
 * Gives the driver's rows the shape that Drizzle would. Drizzle works out what kind of field it has
 * for every cell, which is most of the cost of a long list. This does so once.
 * A selection may hold whole tables, and one that a left join did not find is null.
 */
export function rowMapper(
  fields: SelectedFieldsOrdered,
  alwaysJoined: Record<string, boolean> | undefined,
): (rows: unknown[][]) => Row[] {
  const optional = new Map<string, number[]>();
  const cells = fields.map(({ path, field }, index) => {
    const [outer = '', inner, deeper] = path;
    if (deeper !== undefined) throw new Error(`${path.join('.')} is nested too deeply`);
    if (
      inner !== undefined &&
      is(field, Column) &&
      alwaysJoined?.[getTableName(field.table)] === false
    )
      optional.set(outer, [...(optional.get(outer) ?? []), index]);
    return { outer, inner, index, decoder: decoderOf(field) };
  });
  const blankOf = (names: string[]): Row => Object.fromEntries(names.map((name) => [name, null]));
  // Copies of a finished object are far quicker to fill than objects that grow a key at a time.
  const blank = { ...blankOf(cells.map(({ outer }) => outer)) };
  const parts = [
    ...groupBy(
      cells.filter(({ inner }) => inner !== undefined),
      ({ outer }) => outer,
    ),
  ].map(([name, own]) => [name, { ...blankOf(own.map(({ inner = '' }) => inner)) }] as const);

  return (rows) =>
    rows.map((values) => {
      const row = { ...blank };
      for (const [name, part] of parts) row[name] = { ...part };
      for (const { outer, inner, index, decoder } of cells) {
        const value = values[index];
        if (value === null) continue;
        if (inner === undefined) row[outer] = decoder.mapFromDriverValue(value);
        else (row[outer] as Row)[inner] = decoder.mapFromDriverValue(value);
      }
      for (const [name, indexes] of optional)
        if (indexes.every((index) => values[index] === null)) row[name] = null;
      return row;
    });
}
