import { expect } from 'vitest';
import { migrate } from '#server/platform/db/migrate.ts';
import { openEmptyDatabase, openUnguarded } from './test-database.ts';
import { keepRows, schemaOutline, truncateIfGrown } from './test-rows.ts';
import { startServer } from './test-server.ts';

/** A migrated database, for one test after another. */
export async function openEngine() {
  const database = await openEmptyDatabase();
  await migrate(database);
  const outline = await schemaOutline(database);
  const unguarded = await openUnguarded(database);
  const copies = new Map();
  const shared = { server: undefined };

  return {
    database,
    /** Leaves the rows as they are after `seed`. It runs once for each name, and later tests get a copy. */
    async startFrom(name, seed) {
      if (copies.has(name)) return copies.get(name)();
      await seed();
      copies.set(name, await keepRows(database, `kept_${name}`, unguarded.run));
    },
    /** One server for all tests, since its routes take long to add. */
    serve: async (ctx) => (shared.server ??= await startServer(ctx)).runOn(ctx),
    /** Makes the database fit for the next file. */
    async tidy() {
      expect(await schemaOutline(database), 'A test left the schema changed').toEqual(outline);
      await truncateIfGrown(database);
    },
    async close() {
      await shared.server?.close();
      await Promise.all([unguarded.close(), database.close()]);
    },
  };
}
