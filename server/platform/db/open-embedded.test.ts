import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '#server/testing/temp-folder.ts';
import { lockFolder } from './lock-folder.ts';
import { EMBEDDED_FORMAT, embeddedFolder, openEmbedded } from './open-embedded.ts';

test('each commit is flushed to the disk, and is there when the folder opens again', async () => {
  const folder = tempFolder();
  const database = await openEmbedded(folder);
  await database.executeSql('create table kept (amount bigint)');
  const fsync = vi.spyOn(fs, 'fsyncSync');
  for (let commit = 1; commit <= 3; commit += 1) {
    fsync.mockClear();
    await database.executeSql('insert into kept values ($1)', [commit]);
    expect(fsync).toHaveBeenCalled();
  }
  fsync.mockRestore();
  await database.close();

  const again = await openEmbedded(folder);
  await expect(again.executeSql('begin; select 1 / 0; commit')).rejects.toThrow(/division/);
  expect((await again.executeSql('select sum(amount)::bigint as total from kept')).rows).toEqual([
    { total: 6 },
  ]);
  await again.close();
});

test('a journal that cannot be written ends the process with the cause', async () => {
  const database = await openEmbedded(tempFolder());
  await database.executeSql('create table kept as select 1 as amount');
  onTestFinished(() => void vi.restoreAllMocks());
  const said = vi.spyOn(console, 'error').mockReturnValue();
  vi.spyOn(process, 'exit').mockImplementation((code) => {
    throw new Error(`Exit ${code}`);
  });
  vi.spyOn(fs, 'writeSync').mockImplementation(() => {
    throw Object.assign(new Error('Full'), { code: 'ENOSPC' });
  });
  await expect(database.db.execute('update kept set amount = 2')).rejects.toMatchObject({
    cause: { message: 'Exit 1' },
  });
  expect(said).toHaveBeenCalledWith(expect.stringContaining('No space left on device'));
});

test('the format mark names the version of PGlite that is installed', () => {
  const { version } = JSON.parse(
    fs.readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8'),
  );
  expect(EMBEDDED_FORMAT).toBe(`pglite ${version.replace(/\.\d+$/, '')}`);
});

test('a folder of another format, or of no known one, is refused', async () => {
  const folder = tempFolder();
  fs.mkdirSync(embeddedFolder(folder));
  await expect(openEmbedded(folder)).rejects.toThrow(/not an Offertory database/);
  fs.writeFileSync(path.join(embeddedFolder(folder), 'OFFERTORY_FORMAT'), 'pglite 0.3\n');
  await expect(openEmbedded(folder)).rejects.toThrow(/in the format "pglite 0.3"/);
});

test('of many that lock a folder at once, never two succeed, however long its path', async () => {
  const folder = path.join(tempFolder(), 'deep'.repeat(40));
  fs.mkdirSync(folder);
  const results = await Promise.allSettled(Array.from({ length: 8 }, () => lockFolder(folder)));
  const unlocks = results.flatMap((result) =>
    result.status === 'fulfilled' ? [result.value] : [],
  );
  expect(unlocks.length).toBeLessThanOrEqual(1);
  await unlocks[0]?.();

  const unlock = await lockFolder(folder);
  await expect(lockFolder(folder)).rejects.toThrow(/Another Offertory process/);
  await unlock();
});
