import { sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { layoutOf } from './json-rows.ts';
import { defineWrite, type Write } from './writes.ts';

// The inserts and updates of rows. There is one for each table and set of columns, made when it is first needed.

const made = new Map<string, Write>();

function writeFor(table: PgTable, purpose: string, build: Write['build']): Write {
  const { name } = layoutOf(table);
  const key = `${name} ${purpose}`;
  const known = made.get(key) ?? defineWrite({ tables: [name], build });
  made.set(key, known);
  return known;
}

function listOf(table: PgTable, keys?: string[], prefix = ''): SQL {
  const fields = layoutOf(table).fields.filter(({ key }) => !keys || keys.includes(key));
  return sql.raw(fields.map(({ name }) => `${prefix}"${name}"`).join());
}

function recordsIn(table: PgTable, given: SQL): SQL {
  return sql`${given} given, json_populate_record(null::${table}, given.value) record`;
}

export type Returning = 'nothing' | 'key' | 'row';

function returned(table: PgTable, returning: Returning): SQL {
  if (returning === 'nothing') return sql`returning 1`;
  if (returning === 'row') return sql`returning to_json(${table}.*) as "row"`;
  return sql`returning ${layoutOf(table).key?.column} as "key"`;
}

/** With `unlessTaken`, a row is skipped if that unique column has its value. They then go in its order, so that none deadlock. */
export function insertion(table: PgTable, returning: Returning, unlessTaken?: string): Write {
  return writeFor(table, `insert ${returning} ${unlessTaken}`, (given) => {
    const unique = unlessTaken && listOf(table, [unlessTaken]);
    const skipping = unique && sql`order by ${unique} on conflict (${unique}) do nothing`;
    return sql`insert into ${table} (${listOf(table)}) select ${listOf(table, undefined, 'record.')}
      from ${recordsIn(table, given)} ${skipping} ${returned(table, returning)}`;
  });
}

/** Each value has a row's primary key, and the new values of the columns that `keys` name. */
export function update(table: PgTable, keys: string[], returning: Returning): Write {
  return writeFor(table, `update ${returning} ${keys.join()}`, (given) => {
    const { key } = layoutOf(table);
    if (!key) throw new Error('A row is updated by a primary key of one column');
    const own = sql`record.${sql.identifier(key.name)}`;
    // The array says how few they are, so that a small table too is read by its index.
    return sql`update ${table} set (${listOf(table, keys)}) = row(${listOf(table, keys, 'record.')})
      from ${recordsIn(table, given)}
      where ${key.column} = ${own} and ${key.column} = any(array(
        select (value->>${sql.raw(`'${key.name}'`)})::${sql.raw(key.column.getSQLType())} from ${given} listed))
      ${returned(table, returning)}`;
  });
}
