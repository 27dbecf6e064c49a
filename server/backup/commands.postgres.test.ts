import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backup, restore } from '../cli/backup.ts';
import { checkLedger } from '../cli/check-ledger.ts';
import { createAdmin } from '../cli/create-admin.ts';
import { importFile } from '../cli/import-file.ts';
import { latestSchemaVersion, migrate, schemaVersion } from '../db/migrate.ts';
import { openPostgres } from '../db/open-postgres.ts';
import { claimDatabase } from '../modules/installation/claim-database.ts';
import { readSettings } from '../settings.ts';
import { digestTables } from '../testing/fill-tables.ts';
import { recordedReleases } from '../testing/releases.ts';
import { runOffertory } from '../testing/run-offertory.ts';
import { tempFolder } from '../testing/temp-folder.ts';
import { createPostgresUrl, silent } from '../testing/test-database.ts';
import { schemaOutline } from '../testing/test-rows.ts';

async function newDatabase() {
  const DATABASE_URL = await createPostgresUrl();
  const database = await openPostgres(DATABASE_URL, silent);
  onTestFinished(() => database.close());
  return { ...database, DATABASE_URL };
}

test('an older database is backed up untouched, and restores as a current one, in a heap smaller than its files', async () => {
  const cwd = tempFolder();
  const [old, current] = [await newDatabase(), await newDatabase()];
  await migrate(old, 1);
  // 80 MB as they are written. The first is as large as an upload may be.
  await old.executeSql(`insert into uploads (id, kind, name, type, byte_count, content, created_at)
    select gen_random_uuid(), 'document', 'a.pdf', 'application/pdf', bytes, convert_to(repeat('x', bytes), 'utf8'), now()
    from (select case n when 1 then 5000000 else 350000 end as bytes from generate_series(1, 101) n) sizes`);
  const run = (command, { DATABASE_URL }) =>
    runOffertory([command, 'copy'], cwd, { DATABASE_URL, NODE_OPTIONS: '--max-old-space-size=64' })
      .ended;

  expect(await run('backup', old)).toMatchObject({
    code: 0,
    output: expect.stringContaining('101 rows'),
  });
  expect(await run('restore', current)).toMatchObject({
    code: 0,
    output: expect.stringContaining('101 rows'),
  });
  const files = "select md5(string_agg(md5(content), '' order by id)) as digest from uploads";
  expect((await current.executeSql(files)).rows).toEqual((await old.executeSql(files)).rows);
  expect([await schemaVersion(old.db), await schemaVersion(current.db)]).toEqual([
    1,
    latestSchemaVersion(),
  ]);
});

test('every command refuses a database from a newer version, and leaves it as it was', async () => {
  const cwd = tempFolder();
  const database = await newDatabase();
  await claimDatabase(database, 'real');
  await database.executeSql(`
    alter table settings rename column value to renamed_by_a_later_version;
    insert into drizzle.__drizzle_migrations (hash, created_at) values ('x', 9000000000000)`);
  const state = async () => [
    await schemaOutline(database),
    await digestTables(database.db),
    (await database.executeSql('select nspname from pg_namespace order by 1')).rows,
  ];
  const before = await state();

  const { DATABASE_URL } = database;
  const settings = readSettings({ DATABASE_URL });
  const tree = path.join(cwd, 'tree.csv');
  writeFileSync(tree, 'Name\nGrace');
  for (const command of [
    () => createAdmin(settings, { email: 'a@example.org', name: 'Ama' }),
    () => importFile(settings, 'churches', tree, {}),
    () => checkLedger(settings),
    () => backup(settings, path.join(cwd, 'copy')),
    () => restore(settings, recordedReleases()[0].backup),
  ])
    await expect(command()).rejects.toThrow(/newer version/);
  const served = await runOffertory(['serve'], cwd, {
    DATABASE_URL,
    PUBLIC_URL: 'https://give.example.org',
    APP_SECRET: 's'.repeat(32),
    PAYSTACK_SECRET_KEY: 'sk_test_x',
  }).ended;
  expect(served).toEqual({ code: 1, output: expect.stringContaining('newer version') });

  expect(await state()).toEqual(before);
  expect(readdirSync(cwd)).toEqual(['tree.csv']);
});
