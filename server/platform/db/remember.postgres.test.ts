import { expect, onTestFinished } from 'vitest';
import { people } from '#server/members/core/tables/people.ts';
import { deferred } from '#server/testing/deferred.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { test } from '#server/testing/test-app.ts';
import { eventually } from '#server/testing/test-sockets.ts';
import { inTransaction } from '../context.ts';
import { inOneWrite } from '../in-one-write.ts';
import { readSetting, writeSetting } from '../installation/settings.ts';
import { together } from './lookup.ts';
import { startRemembering } from './remember.ts';
import { findRow } from './row-queries.ts';

const nameIn = async ({ db }) => (await readSetting(db, 'branding')).name;
const renameElsewhere = (app) =>
  app.rows(`insert into settings values ('branding', '{"name": "Bethel"}')
    on conflict (name) do update set value = excluded.value`);

test('settings are read once, and again when any process has changed them', async ({ app }) => {
  onTestFinished(await startRemembering(app.database));
  const reads = await statementsDuring(async () => [await nameIn(app.ctx), await nameIn(app.ctx)]);
  expect(reads).toHaveLength(1);
  await renameElsewhere(app);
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

test('a draft that read them before a change does not bring the old ones back', async ({ app }) => {
  let tellOfChange;
  function listen(_channel, hear) {
    tellOfChange = hear;
    return Promise.resolve(() => Promise.resolve());
  }
  onTestFinished(await startRemembering({ ...app.database, listen }));
  await inOneWrite(app.ctx, async (tx) => {
    await nameIn(tx);
    await renameElsewhere(app);
    tellOfChange('');
    await nameIn(tx);
  });
  expect(await nameIn(app.ctx)).toBe('Bethel');
});

test('a caller whose own lookup is refused fails nobody who waits for the settings', async ({
  app,
}) => {
  onTestFinished(await startRemembering(app.database));
  const outcomes = await Promise.allSettled([
    together(() => [nameIn(app.ctx), findRow(app.ctx.db, people, people.id, 'no id')]),
    nameIn(app.ctx),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'fulfilled']);
});

test('giving has them while other work waits for a connection to read them', async ({ app }) => {
  const { ctx, database } = app;
  onTestFinished(await startRemembering(database));
  const { promise: freed, resolve: free } = deferred();
  const reports = Array.from({ length: 10 }, () => ctx.db.transaction(() => freed));
  const waiting = nameIn(ctx);
  try {
    await eventually(() => expect(database.connections()).toMatchObject({ busy: 10, waiting: 1 }));
    await nameIn({ db: database.givingDb });
    expect(database.connections().waiting).toBe(1);
  } finally {
    free();
    await Promise.all([...reports, waiting]);
  }
});
