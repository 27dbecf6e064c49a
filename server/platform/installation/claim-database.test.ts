import { expect, onTestFinished, test } from 'vitest';
import { openEmptyDatabase } from '#server/testing/test-database.ts';
import { schemaVersion } from '../db/migrate.ts';
import { claimDatabase } from './claim-database.ts';

async function open() {
  const database = await openEmptyDatabase();
  onTestFinished(() => database.close());
  return database;
}

test.each([
  ['demo', 'real', /demo database/],
  ['real', 'demo', /did not create/],
])('a %s database opens again as such, and never as %s', async (first, other, refusal) => {
  const database = await open();
  await claimDatabase(database, first);
  await claimDatabase(database, first);
  await expect(claimDatabase(database, other)).rejects.toThrow(refusal);
});

test("the demo leaves another program's database untouched", async () => {
  const database = await open();
  await database.executeSql('create table "Payroll" as select 1 as amount');
  await expect(claimDatabase(database, 'demo')).rejects.toThrow(/did not create/);
  expect(await schemaVersion(database.db)).toBe(0);
});

test('a database from a newer version is refused', async () => {
  const database = await open();
  await claimDatabase(database, 'real');
  await database.executeSql(
    "insert into drizzle.__drizzle_migrations (hash, created_at) values ('x', 9000000000000)",
  );
  await expect(claimDatabase(database, 'real')).rejects.toThrow(/newer version/);
});
