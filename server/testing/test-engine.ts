import { expect } from 'vitest';
import { migrate } from '../db/migrate.ts';
import { startQueue } from '../jobs/start-queue.ts';
import { QUEUES } from '../modules.ts';
import { openEmptyDatabase, silent } from './test-database.ts';
import { keepRows, schemaOutline, truncateTables } from './test-rows.ts';

/** A migrated database and its job queue, for one test after another. */
export async function openEngine() {
  const database = await openEmptyDatabase();
  await migrate(database);
  const jobs = await startQueue(database, QUEUES, silent);
  const outline = await schemaOutline(database);
  let putBack;

  return {
    database,
    jobs,
    /** Leaves only the rows that `seed` makes. It runs once, and later tests get a copy. */
    async startFrom(seed) {
      if (putBack) return putBack();
      await seed();
      putBack = await keepRows(database);
    },
    /** Makes the database fit for the next file. */
    async tidy() {
      expect(await schemaOutline(database), 'A test left the schema changed').toEqual(outline);
      await truncateTables(database.db);
    },
    async close() {
      await jobs.stop();
      await database.close();
    },
  };
}
