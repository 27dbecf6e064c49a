import { expect, onTestFinished } from 'vitest';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { test } from '#server/testing/test-app.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { inTransaction } from '../context.ts';
import { readSetting, writeSetting } from '../installation/settings.ts';
import { startRemembering } from './remember.ts';

const nameIn = async ({ db }) => (await readSetting(db, 'branding')).name;

test('settings are read once, and again when any process has changed them', async ({ app }) => {
  onTestFinished(await startRemembering(app.database));
  const reads = await statementsDuring(async () => [await nameIn(app.ctx), await nameIn(app.ctx)]);
  expect(reads).toHaveLength(1);
  await app.rows(`insert into settings values ('branding', '{"name": "Bethel"}')
    on conflict (name) do update set value = excluded.value`);
  expect(await inTransaction(app.ctx, nameIn)).toBe('Bethel');
  await eventually(async () => expect(await nameIn(app.ctx)).toBe('Bethel'));
});

test('a process sees its own change before the database has told it', async ({ app }) => {
  const deaf = { ...app.database, listen: () => Promise.resolve(() => Promise.resolve()) };
  onTestFinished(await startRemembering(deaf));
  await nameIn(app.ctx);
  await writeSetting(app.ctx.db, 'branding', { name: 'Bethel', logo_id: null });
  expect(await nameIn(app.ctx)).toBe('Bethel');
});
