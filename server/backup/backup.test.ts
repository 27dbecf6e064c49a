import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { runIntegrityChecks } from '../db/integrity.ts';
import { startPglite } from '../db/open-embedded.ts';
import { INTEGRITY_CHECKS } from '../modules.ts';
import { holdsData } from '../modules/installation/claim-database.ts';
import { tempFolder } from '../testing/temp-folder.ts';
import { formOf, ok, photo, test } from '../testing/test-accounts.ts';
import { openEmptyDatabase } from '../testing/test-database.ts';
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

test('a backup goes to the embedded engine and back, and every row is the same', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  await ok(member.put('auth/profile', formOf({}, ['avatar', 'me.jpg', await photo()])));
  await users.turnOnMfa(member, 'app');
  const claimed = app.gift();
  await app.act(await app.give(claimed), 'approve');
  await ok(member.post('member/gifts/claim', { gift_ids: [claimed.gift_id] }));
  // Rewriting the member's row puts it after the guest's, which points to it.
  await ok(member.put('auth/profile', { name: 'Renamed' }));
  expect(await app.count('people where merged_into_id is not null')).toBe(1);

  const file = await backUp(app);
  const embedded = await restoreInto(startPglite({}), file);
  await embedded.restored;
  await writeBackup(embedded.database.db, `${file}2`);
  const back = await restoreInto(openEmptyDatabase(), `${file}2`);
  await back.restored;
  await writeBackup(back.database.db, `${file}3`);

  expect(linesOf(file).length).toBeGreaterThan(100);
  expect(linesOf(`${file}3`).toSorted()).toEqual(linesOf(file).toSorted());
  const results = await runIntegrityChecks(back.database.db, INTEGRITY_CHECKS);
  expect(results.flatMap((result) => result.examples)).toEqual([]);
});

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
    [() => rmSync(file), /ENOENT/],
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
