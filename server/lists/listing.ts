import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, count, desc, eq, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { CursorQuery, Page } from '#common/api/fields.ts';
import { onlyRow, type Db } from '../db/database.ts';
import { offsetOf } from '../http/paging.ts';

/** Counting stops here, so that the first page of millions of rows stays cheap. */
export const MOST_COUNTED = 10_000;
const BATCH_SIZE = 500;

/** A list of one table's rows. Ids are found first, and only those of a page are then loaded. */
export interface Listing<Row extends { _id: string }> {
  table: PgTable & { id: PgColumn };
  /** All that the caller may see. */
  scope: SQL | undefined;
  filter?: SQL;
  /** The key is never null. Ids break ties. */
  order: { key: SQL | PgColumn; descending: boolean };
  /** In any order. */
  load(ids: string[]): Promise<Row[]>;
}

interface Window {
  limit: number;
  offset?: number;
  /** The id of the row before the first that is wanted. */
  after?: string;
}

async function findIds(
  db: Db,
  listing: Listing<{ _id: string }>,
  { limit, offset = 0, after }: Window,
): Promise<string[]> {
  const { table, scope, filter, order } = listing;
  const place = sql`${order.key}, ${table.id}`;
  const beyond =
    after === undefined
      ? undefined
      : sql`(${place}) ${sql.raw(order.descending ? '<' : '>')} (select ${place} from ${table} where ${and(scope, eq(table.id, after))})`;
  const direction = order.descending ? desc : asc;
  const rows = await db
    .select({ id: table.id })
    .from(table)
    .where(and(scope, filter, beyond))
    .orderBy(direction(order.key), direction(table.id))
    .limit(limit)
    .offset(offset);
  return rows.map((row) => row.id as string);
}

async function loadInOrder<Row extends { _id: string }>(
  listing: Listing<Row>,
  ids: string[],
): Promise<Row[]> {
  if (ids.length === 0) return [];
  const byId = new Map((await listing.load(ids)).map((row) => [row._id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export async function countRows(
  db: Db,
  { table, scope, filter }: Listing<{ _id: string }>,
  most?: number,
): Promise<number> {
  if (most === undefined) return db.$count(table, and(scope, filter));
  const some = db.select({ id: table.id }).from(table).where(and(scope, filter)).limit(most);
  return onlyRow(await db.select({ found: count() }).from(some.as('some'))).found;
}

export async function readPage<Row extends { _id: string }>(
  db: Db,
  listing: Listing<Row>,
  query: CursorQuery,
): Promise<Page<Row>> {
  const { page, limit, cursor } = query;
  const ids = await findIds(db, listing, {
    limit: limit + 1,
    after: cursor,
    offset: cursor ? 0 : offsetOf(query),
  });
  const counted = await countRows(db, listing, MOST_COUNTED + 1);
  return {
    data: await loadInOrder(listing, ids.slice(0, limit)),
    total: Math.min(counted, MOST_COUNTED),
    page,
    limit,
    total_capped: counted > MOST_COUNTED || undefined,
    next_cursor: ids.length > limit ? ids[limit - 1] : undefined,
  };
}

/** One row by its id, if it is within the scope. */
export async function readOne<Row extends { _id: string }>(
  db: Db,
  listing: Listing<Row>,
  id: string,
): Promise<Row | undefined> {
  const only = { ...listing, filter: eq(listing.table.id, id) };
  return (await loadInOrder(listing, await findIds(db, only, { limit: 1 })))[0];
}

/** Every row, a batch at a time, holding no connection in between. */
export async function* readAll<Row extends { _id: string }>(
  db: Db,
  listing: Listing<Row>,
): AsyncGenerator<Row[]> {
  let ids: string[] = [];
  do {
    ids = await findIds(db, listing, { limit: BATCH_SIZE, after: ids.at(-1) });
    yield await loadInOrder(listing, ids);
    // The embedded database never yields by itself, and requests are waiting.
    await nextTurn();
  } while (ids.length === BATCH_SIZE);
}
