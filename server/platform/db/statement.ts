import { createHash } from 'node:crypto';
import { is, Param, Placeholder, SQL, sql, type Query } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import {
  PgDialect,
  type PgColumn,
  type PgPreparedQuery,
  type SelectedFieldsOrdered,
} from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';
import { rowMapper } from './row-mapper.ts';

/** What Drizzle works out for a query, and its types keep private. */
interface Compiled {
  query: Query;
  fields?: SelectedFieldsOrdered;
  joinsNotNullableMap?: Record<string, boolean>;
}

type Ready = Omit<Compiled, 'joinsNotNullableMap'> & {
  name: string;
  fillers: Filler[];
  mapRows?: ReturnType<typeof rowMapper>;
};

interface Preparable<Result> {
  prepare(name: string): PgPreparedQuery<{ execute: Result; all: unknown; values: unknown }>;
}

type Blanks<Name extends string> = Record<Name, Placeholder>;
export type Statement<Name extends string, Result> = (
  db: Db,
  values: Record<Name, unknown>,
) => Promise<Result>;

const CASING = { casing: 'snake_case' } as const;
const builder: Db = drizzle.mock(CASING);

type Filler = (values: Record<string, unknown>) => unknown;

function fillerFor(param: unknown): Filler {
  const [blank, encoder]: [unknown, Param['encoder']?] = is(param, Param)
    ? [param.value, param.encoder]
    : [param];
  if (!is(blank, Placeholder)) return () => param;
  return (values) => {
    const value = values[blank.name] ?? null;
    if (value instanceof Date) return value.toISOString();
    return value !== null && encoder ? encoder.mapToDriverValue(value) : value;
  };
}

/**
 * A query that is built once, and that PostgreSQL plans once on each connection. Building and planning
 * cost several times what it costs to run one by key. It suits no query whose best plan depends on its values.
 */
export function statement<Name extends string, Result>(
  names: readonly Name[],
  build: (db: Db, blanks: Blanks<Name>) => Preparable<Result>,
): Statement<Name, Result>;
export function statement<Name extends string>(
  names: readonly Name[],
  build: (db: Db, blanks: Blanks<Name>) => SQL,
): Statement<Name, { rows: unknown[] }>;
export function statement(
  names: readonly string[],
  build: (db: Db, blanks: Blanks<string>) => Preparable<unknown> | SQL,
): Statement<string, unknown> {
  let compiled: Ready | undefined;

  function compile(): Ready {
    const built = build(
      builder,
      Object.fromEntries(names.map((name) => [name, sql.placeholder(name)])),
    );
    const { query, fields, joinsNotNullableMap }: Compiled = is(built, SQL)
      ? { query: new PgDialect(CASING).sqlToQuery(built) }
      : (built.prepare('') as unknown as Compiled);
    return {
      query,
      fields,
      fillers: query.params.map(fillerFor),
      mapRows: fields && rowMapper(fields, joinsNotNullableMap),
      name: createHash('sha1').update(query.sql).digest('hex'),
    };
  }

  return (db, values) => {
    const { query, fields, fillers, mapRows, name } = (compiled ??= compile());
    const params = fillers.map((fill) => fill(values));
    return db._.session
      .prepareQuery({ sql: query.sql, params }, fields, name, fields !== undefined, mapRows)
      .execute();
  };
}

/** For a blank that is given a list of ids. */
export function isAmong(column: PgColumn, ids: Placeholder): SQL {
  return sql`${column} = any(${ids}::uuid[])`;
}
