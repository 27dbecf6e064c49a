import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backup, restore } from '#server/cli/backup.ts';
import { checkLedger } from '#server/cli/check-ledger.ts';
import { createAdmin } from '#server/cli/create-admin.ts';
import { importFile } from '#server/cli/import-file.ts';
import { rebuild } from '#server/cli/rebuild-totals.ts';
import { latestSchemaVersion, migrate, schemaVersion } from '#server/platform/db/migrate.ts';
import { openPostgres } from '#server/platform/db/open-postgres.ts';
import { readSettings } from '#server/platform/environment.ts';
import { claimDatabase } from '#server/platform/installation/claim-database.ts';
import { digestTables } from '#server/testing/fill-tables.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { runOffertory } from '#server/testing/run-offertory.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { createPostgresUrl, pastTheGuards, silent } from '#server/testing/test-database.ts';
import { schemaOutline } from '#server/testing/test-rows.ts';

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
  // Earlier versions kept a job queue here.
  await old.executeSql('create schema pgboss; create table pgboss.job as select 1 as id');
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

test('a database in another encoding, or one that its user does not own, is refused with the cure', async () => {
  const owned = await newDatabase();
  const url = new URL(owned.DATABASE_URL);
  const name = url.pathname.slice(1);
  await owned.executeSql(`create database ${name}_ascii encoding 'SQL_ASCII' template template0`);
  await owned.executeSql(`create role ${name} login`);
  const create = (DATABASE_URL) =>
    createAdmin(readSettings({ DATABASE_URL }), { email: 'a@example.org', name: 'Ama' });

  await expect(create(`${url.href}_ascii`)).rejects.toThrow(/encoding is SQL_ASCII/);
  url.username = name;
  const { message } = await create(url.href).catch((error) => error);
  await owned.executeSql(message.split('\n')[1]);
  await create(url.href);
  expect(await schemaVersion(owned.db)).toBe(latestSchemaVersion());
});

test('a file that cannot be written or read is named, with the cause', async () => {
  const cwd = tempFolder();
  const database = await newDatabase();
  await claimDatabase(database, 'real');
  const settings = readSettings({ DATABASE_URL: database.DATABASE_URL });
  const lost = path.join(cwd, 'nowhere', 'copy');
  await expect(backup(settings, lost)).rejects.toThrow(`write ${lost}: there is no such file`);
  await expect(backup(settings, cwd)).rejects.toThrow(`write ${cwd}: it is a folder`);
  await expect(restore(settings, cwd)).rejects.toThrow(`read ${cwd}: it is a folder`);
  await expect(importFile(settings, 'churches', lost, {})).rejects.toThrow(`read ${lost}: there`);
  expect(readdirSync(cwd)).toEqual([]);
});

test('rebuild-totals mends a restored release, but not one whose entries are damaged', async () => {
  const database = await newDatabase();
  const settings = readSettings({ DATABASE_URL: database.DATABASE_URL });
  await restore(settings, recordedReleases()[0].backup);
  await database.executeSql('truncate ledger_totals, ledger_rollups, ledger_givers');
  await expect(checkLedger(settings)).rejects.toThrow(/rules are broken/);

  const nudge = (by) =>
    `update ledger_lines set amount_minor = amount_minor ${by} where position = 0`;
  await pastTheGuards(database.db, nudge('* 2'));
  await expect(rebuild(settings)).rejects.toThrow(/ledger itself is damaged/);
  await pastTheGuards(database.db, nudge('/ 2'));
  await rebuild(settings);
  await expect(checkLedger(settings)).resolves.toBeUndefined();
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
    () => rebuild(settings),
    () => backup(settings, path.join(cwd, 'copy')),
    () => restore(settings, recordedReleases()[0].backup),
  ])
    await expect(command()).rejects.toThrow(/newer version/);
  const served = await runOffertory(['serve'], cwd, {
    DATABASE_URL,
    PUBLIC_URL: 'https://give.example.org',
    TRUSTED_PROXIES: 'loopback',
    APP_SECRET: 's'.repeat(32),
    PAYSTACK_SECRET_KEY: 'sk_test_x',
  }).ended;
  expect(served).toEqual({ code: 1, output: expect.stringContaining('newer version') });

  expect(await state()).toEqual(before);
  expect(readdirSync(cwd)).toEqual(['tree.csv']);
});
