import { sql, type SQL } from 'drizzle-orm';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { sqlStatement } from './statement.ts';

interface Rows<Row> {
  rows: Row[];
}

interface RowsResult extends PgQueryResultHKT {
  type: Rows<this['row']>;
}

/** A connection pool or a transaction, on either engine. */
export type Db = PgDatabase<RowsResult>;

export interface Database {
  engine: 'embedded' | 'postgres';
  db: Db;
  /** The same database, by connections that only giving uses. The embedded engine has one for all. */
  givingDb: Db;
  /** Runs raw SQL, as tests need: one statement with values, or several without. */
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  /** Runs work while no other process can, as migrations need. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Hears `pg_notify` from every process, and null after a gap in which some may have been missed. */
  listen(channel: string, hear: (payload: string | null) => void): Promise<() => Promise<void>>;
  /** How the pools stand. The embedded engine has none. */
  connections?(): { busy: number; idle: number; waiting: number };
  close(): Promise<void>;
}

/** Both engines read `bigint` through this, so that a sum is a number on each. */
export function parseInt8(text: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value)) throw new RangeError('A bigint is too large to read exactly');
  return value;
}

export async function queryRows<Row extends Record<string, unknown>>(
  db: Db,
  query: SQL,
): Promise<Row[]> {
  return (await db.execute<Row>(query)).rows;
}

/** The row of a query that cannot come back empty. */
export function onlyRow<Row>(rows: readonly (Row | undefined)[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error('A query that must find a row found none');
  return row;
}

export function idsOf<Id>(rows: readonly { id: Id }[]): Id[] {
  return rows.map(({ id }) => id);
}

const takeLock = sqlStatement(
  ['key'],
  ({ key }) => sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`,
);

/** Makes other transactions that name the same key wait until this one ends. */
export async function lockKey(tx: Db, key: string): Promise<void> {
  await takeLock(tx, { key });
}

/** Reads that must agree with each other, while gifts keep arriving. */
export function onSnapshot<Result>(db: Db, read: (db: Db) => Promise<Result>): Promise<Result> {
  return db.transaction(read, { isolationLevel: 'repeatable read', accessMode: 'read only' });
}

/** For a transaction that takes as long as the data is large, whatever limits the database sets for requests. */
export const NO_TIME_LIMITS = sql`select set_config('statement_timeout', '0', true),
  set_config('idle_in_transaction_session_timeout', '0', true)`;
