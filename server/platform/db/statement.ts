import { createHash } from 'node:crypto';
import { sql, type Placeholder, type Query, type SQL } from 'drizzle-orm';
import { PgDialect, type PgColumn } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';

// A named statement is planned once on each connection. Planning costs several times what it costs to run
// one by key. So it suits frequent queries, but none whose best plan depends on its values.

type Blanks<Name extends string> = Record<Name, Placeholder>;
export type Statement<Name extends string, Result> = (
  db: Db,
  values: Record<Name, unknown>,
) => Promise<Result>;

interface Prepared<Result> {
  execute(values: Record<string, unknown>): Promise<Result>;
}

interface Preparable<Result> {
  getSQL(): SQL;
  prepare(name: string): Prepared<Result>;
}

const dialect = new PgDialect({ casing: 'snake_case' });

export function compile(query: SQL): Query & { name: string } {
  const compiled = dialect.sqlToQuery(query);
  return { ...compiled, name: createHash('sha1').update(compiled.sql).digest('hex') };
}

function blanksFor<Name extends string>(names: readonly Name[]): Blanks<Name> {
  return Object.fromEntries(
    names.map((name) => [name, sql.placeholder<string>(name)]),
  ) as Blanks<Name>;
}

/** A query of Drizzle's builder. It is built once for a pool, and again in each transaction. */
export function statement<Name extends string, Result>(
  names: readonly Name[],
  build: (db: Db, blanks: Blanks<Name>) => Preparable<Result>,
): Statement<Name, Result> {
  const prepared = new WeakMap<Db, Prepared<Result>>();
  let name: string | undefined;

  function prepareOn(db: Db): Prepared<Result> {
    const built = build(db, blanksFor(names));
    const made = built.prepare((name ??= compile(built.getSQL()).name));
    prepared.set(db, made);
    return made;
  }
  return (db, values) => (prepared.get(db) ?? prepareOn(db)).execute(values);
}

/** A query in SQL, which gives its rows as the driver reads them. It is built once. */
export function sqlStatement<Name extends string, Row = Record<string, unknown>>(
  names: readonly Name[],
  build: (blanks: Blanks<Name>) => SQL,
): Statement<Name, Row[]> {
  let query: ReturnType<typeof compile> | undefined;
  return async (db, values) => {
    // With a constant as a parameter, a plan made for its value looks cheaper, and so is made on every run.
    query ??= compile(build(blanksFor(names)).inlineParams());
    const { rows } = await db._.session
      .prepareQuery<{ execute: { rows: Row[] }; all: unknown; values: unknown }>(
        query,
        undefined,
        query.name,
        false,
      )
      .execute(values);
    return rows;
  };
}

/** For a blank that is given a list of ids. */
export function isAmong(column: PgColumn, ids: Placeholder): SQL {
  return sql`${column} = any(${ids}::uuid[])`;
}
