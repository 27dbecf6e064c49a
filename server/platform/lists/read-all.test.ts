import { eq, inArray, lt, sql } from 'drizzle-orm';
import { expect } from 'vitest';
import { serverErrors } from '#server/console/core/tables/records.ts';
import { test } from '#server/testing/test-church.ts';
import { readPage } from './listing.ts';
import { readAll } from './read-all.ts';

const ROWS = 12;
const SMALL = { ids: 3, rows: 2 };
const { id, at, detail, times } = serverErrors;

/** Rows that tie on every key, with texts that a careless query would trip over. */
async function listingIn({ ctx: { db } }, changes = {}) {
  await db.delete(serverErrors);
  await db.insert(serverErrors).values(
    Array.from({ length: ROWS }, (_, n) => ({
      id: crypto.randomUUID(),
      at: new Date(1_800_000_000_001 + (n % 5)),
      hour: new Date(n),
      source: 'job' as const,
      detail: ["Ɔ'sɛe", 'a\\"b', '', 'NULL'][n % 4],
      times: n % 3,
    })),
  );
  return {
    table: serverErrors,
    scope: undefined,
    order: { key: at, descending: false },
    load: (ids) => db.select({ _id: id }).from(serverErrors).where(inArray(id, ids)),
    ...changes,
  };
}

async function rest(batches) {
  const rows = [];
  for await (const batch of batches) rows.push(...batch);
  return rows;
}

const listed = async (app, listing) =>
  (await readPage(app.ctx.db, listing, { page: 1, limit: ROWS })).data;

test('every row is read once, in the order of its list', async ({ app }) => {
  for (const changes of [
    {},
    { order: { key: [times, at], descending: true } },
    { order: { key: sql`${detail} collate "C"`, descending: false } },
    { order: { key: at, descending: true, first: eq(times, 1) } },
    { anyOf: [lt(times, 2), sql`${times} > 0`] },
  ]) {
    const listing = await listingIn(app, changes);
    const rows = await rest(readAll(app.ctx.db, listing, SMALL));
    expect(rows).toHaveLength(ROWS);
    expect(rows).toEqual(await listed(app, listing));
  }
});

test('the rest is read although the last row that was found is deleted meanwhile', async ({
  app,
}) => {
  const listing = await listingIn(app);
  const all = await listed(app, listing);
  async function load(ids) {
    const rows = await listing.load(ids);
    await app.ctx.db.delete(serverErrors).where(inArray(id, ids));
    return rows;
  }
  expect(await rest(readAll(app.ctx.db, { ...listing, load }, SMALL))).toEqual(all);
});

test('a reader who stops is one batch behind, holds up no other, and then hears of a failure', async ({
  app,
}) => {
  const listing = await listingIn(app);
  let loads = 0;
  const load = (ids) => ((loads += 1) > 2 ? Promise.reject(new Error('Lost')) : listing.load(ids));
  const stopped = readAll(app.ctx.db, { ...listing, load }, SMALL);
  for (const expected of [2, 3]) {
    await stopped.next();
    expect(await rest(readAll(app.ctx.db, listing, SMALL))).toHaveLength(ROWS);
    expect(loads).toBe(expected);
  }
  await expect(stopped.next()).rejects.toThrow('Lost');
});
