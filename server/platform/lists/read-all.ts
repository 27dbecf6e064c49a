import { is, sql, type SQL } from 'drizzle-orm';
import { NodePgDatabase } from 'drizzle-orm/node-postgres';
import { idsOf, queryRows, type Db } from '../db/database.ts';
import { serializeByKey } from '../db/serialize-by-key.ts';
import { loadInOrder, planFor, selectWindow, type Listing, type Place } from './listing.ts';

export type LongListing<Row extends { _id: string }> = Listing<Row> & {
  /** How many rows `load` can map in a few milliseconds. That is about 1,000 if it reads its few columns with `selectRows`. */
  batchSize?: number;
};

/** How many ids are found at a time, and how many of their rows are then loaded at a time. */
interface Sizes {
  ids: number;
  rows: number;
}

/** To find ids may take a search or a sort of the whole list, so many are found at once. */
function sizesFor(db: Db, batchSize = 200): Sizes {
  // The embedded engine answers in this thread, so each of its queries must be short.
  return is(db, NodePgDatabase) ? { ids: 10_000, rows: batchSize } : { ids: 1000, rows: 50 };
}

/** However many exports are under way, they read one at a time, which leaves the database's other cores to gifts. */
function oneAtATime<Result>(read: () => Promise<Result>): Promise<Result> {
  return serializeByKey('export', read);
}

async function findIds(
  db: Db,
  listing: Listing<{ _id: string }>,
  ways: SQL[],
  limit: number,
  after: Place | undefined,
): Promise<{ ids: string[]; next?: Place }> {
  const { key, first } = listing.order;
  const keys = [key].flat().map((_, index) => `key_${index}`);
  const rank = first ? ['rank'] : [];
  const names = (...all: string[]): SQL => sql.raw(all.join(', '));
  const found = await queryRows<{ id: string; place: Place | null }>(
    db,
    sql`select id, case when row_number() over () = ${limit} then json_build_array(${names(...rank, ...keys, 'id')}) end as place
      from (${selectWindow(listing, ways, { limit, after })}) found (${names('id', ...keys, ...rank)})`,
  );
  return { ids: idsOf(found), next: found.at(-1)?.place ?? undefined };
}

async function* batchesOf<Row extends { _id: string }>(
  db: Db,
  listing: Listing<Row>,
  sizes: Sizes,
): AsyncGenerator<Row[], void> {
  const { ways } = await planFor(db, listing);
  let after: Place | undefined;
  do {
    const from = after;
    const { ids, next } = await oneAtATime(() => findIds(db, listing, ways, sizes.ids, from));
    for (let start = 0; start < ids.length; start += sizes.rows)
      yield await oneAtATime(() => loadInOrder(listing, ids.slice(start, start + sizes.rows)));
    after = next;
  } while (after);
}

/**
 * Every row, a batch at a time. The database reads one batch ahead while the last is written, and no further,
 * so a slow reader holds no connection or snapshot, and two batches of memory.
 */
export async function* readAll<Row extends { _id: string }>(
  db: Db,
  listing: LongListing<Row>,
  sizes = sizesFor(db, listing.batchSize),
): AsyncGenerator<Row[]> {
  const batches = batchesOf(db, listing, sizes);
  let batch = await batches.next();
  while (!batch.done) {
    const ahead = batches.next();
    // A failure is thrown when its batch is wanted, which it may never be.
    ahead.catch(() => undefined);
    yield batch.value;
    batch = await ahead;
  }
}
