import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, inject, onTestFinished } from 'vitest';
import { holdsData } from '#server/platform/installation/claim-database.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { digestTables, fillEmptyTables } from '#server/testing/fill-tables.ts';
import { recordedReleases } from '#server/testing/releases.ts';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { test } from '#server/testing/test-app.ts';
import { openEmptyDatabase, openEmptyEmbedded } from '#server/testing/test-database.ts';
import { findPostgres } from '../../scripts/setup/programs.ts';
import { inspectBackup, restoreBackup } from './restore-backup.ts';
import { writeBackup } from './write-backup.ts';

async function backUp(app) {
  const folder = tempFolder();
  const state = await app.give(app.gift({ note: 'Ɔsɛe\n"quoted" \u2028 🙏', cover_fee: true }));
  await app.act(state, 'approve');
  await app.act(state, 'refund', { amount: 100 });
  await app.sweep();
  const file = path.join(folder, 'backup');
  await writeBackup(app.ctx.db, file);
  return file;
}

async function restoreInto(opening, file) {
  const database = await opening;
  onTestFinished(() => database.close());
  return { database, restored: restoreBackup(database, file, await inspectBackup(file)) };
}

const linesOf = (file) => gunzipSync(readFileSync(file)).toString().split('\n');
const rewrite = (file, change) => writeFileSync(file, gzipSync(change(linesOf(file)).join('\n')));

test(
  'every row of every table goes to the embedded engine and back, files included',
  { timeout: 300_000 },
  async ({ skip }) => {
    skip(
      !inject('postgresUrl') && findPostgres() !== undefined,
      'The run on PostgreSQL uses both engines',
    );
    const file = path.join(tempFolder(), 'backup');
    const source = await restoreInto(openEmptyDatabase(), recordedReleases().at(-1).backup);
    await source.restored;
    const { db, engine, executeSql } = source.database;
    await fillEmptyTables(source.database);
    // Rewriting a row puts it after those of its own table that point to it.
    await executeSql("update churches set town = 'Ɔsɛe' where level = 'hq'");
    const before = await digestTables(db);
    expect(Object.keys(before).filter((table) => before[table] === null)).toEqual([]);
    // A backup holds rows and nothing else.
    expect((await executeSql("select from pg_sequences where schemaname = 'public'")).rows).toEqual(
      [],
    );

    await writeBackup(db, file);
    expect(statSync(file).mode & 0o077).toBe(0);
    const embedded = await restoreInto(openEmptyEmbedded(), file);
    await embedded.restored;
    // A restore adds its own work: reading the gateway's records.
    const same = { ...before, reconciliations: expect.any(String) };
    expect(await digestTables(embedded.database.db)).toEqual(same);
    expect(await isRecovering(embedded.database.db)).toBe(true);
    if (engine === 'embedded') return;

    await writeBackup(embedded.database.db, file);
    const back = await restoreInto(openEmptyDatabase(), file);
    await back.restored;
    expect(await digestTables(back.database.db)).toEqual(same);
    await expect(back.database.executeSql('delete from ledger_lines')).rejects.toThrow(
      /append-only/,
    );
  },
);

test('a restore never overwrites', async ({ app }) => {
  const file = await backUp(app);
  await expect(restoreBackup(app.database, file, await inspectBackup(file))).rejects.toThrow(
    /not empty/,
  );
});

test('a file that is cut short, foreign, missing or newer is refused before any restore', async ({
  app,
}) => {
  const file = await backUp(app);
  const whole = readFileSync(file);
  for (const [spoil, cause] of [
    [() => writeFileSync(file, whole.subarray(0, -50)), /damaged/],
    [() => writeFileSync(file, 'name,amount'), /not an Offertory backup/],
    [() => writeFileSync(file, ''), /not an Offertory backup/],
    [() => rewrite(file, (lines) => lines.toSpliced(3, 1)), /damaged/],
    [
      () =>
        rewrite(file, (lines) =>
          lines.with(0, '{"format":"offertory-backup","schema_version":999}'),
        ),
      /newer/,
    ],
    [() => rmSync(file), /no such file/],
  ]) {
    writeFileSync(file, whole);
    spoil();
    await expect(inspectBackup(file)).rejects.toThrow(cause);
  }
});

test('a backup whose ledger was altered restores nothing', async ({ app }) => {
  const file = await backUp(app);
  rewrite(file, (lines) =>
    lines.map((line) => (line.includes('entry_id') ? line.replace('-5000', '-4000') : line)),
  );
  const { database, restored } = await restoreInto(openEmptyDatabase(), file);
  await expect(restored).rejects.toThrow(/set constraints/);
  expect(await holdsData(database.db)).toBe(false);
});
