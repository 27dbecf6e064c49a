import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { expect, vi } from 'vitest';
import { people } from '#server/members/core/tables/people.ts';
import { deferred } from '#server/testing/deferred.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { test } from '#server/testing/test-app.ts';
import { inTransaction } from './context.ts';
import { lookup } from './db/lookup.ts';
import { addRow, findRow, updateRow } from './db/row-queries.ts';
import { takeTurn } from './db/turns.ts';
import { inOneWrite } from './in-one-write.ts';

const guest = (name, id = randomUUID()) => ({ id, kind: 'guest', name, createdAt: new Date(0) });
const nameOf = async (app, id) => (await findRow(app.ctx.db, people, people.id, id))?.name;
const named = lookup(
  { name: 'text' },
  { id: people.id },
  ({ name }) => sql`from people where name = ${name}`,
);

/** Adds a letter to a person's name. `meanwhile` runs once, between the read and the write. */
function append(id, letter, meanwhile = () => Promise.resolve()) {
  const between = vi.fn().mockImplementationOnce(meanwhile);
  return async ({ db }) => {
    const { name } = await findRow(db, people, people.id, id, 'no key update');
    await between();
    return updateRow(db, people, id, { name: name + letter });
  };
}

test('work that adds and changes rows is one read and one write, and sees its own changes', async ({
  app,
}) => {
  const { id } = await addRow(app.ctx.db, people, guest('a'));
  const added = guest('x');
  const sent = await statementsDuring(() =>
    inOneWrite(app.ctx, async (tx) => {
      await addRow(tx.db, people, added);
      for (const each of [id, added.id, id]) await append(each, 'b')(tx);
    }),
  );
  expect(sent).toHaveLength(2);
  expect([await nameOf(app, id), await nameOf(app, added.id)]).toEqual(['abb', 'xb']);
});

test('a change by someone else between the read and the write is not lost', async ({ app }) => {
  const { id } = await addRow(app.ctx.db, people, guest('a'));
  await inOneWrite(
    app.ctx,
    append(id, 'c', () => inTransaction(app.ctx, append(id, 'b'))),
  );
  expect(await nameOf(app, id)).toBe('abc');
});

test('nor is one that has yet to commit', async ({ app }) => {
  const { id } = await addRow(app.ctx.db, people, guest('a'));
  const [locked, mayCommit] = [deferred(), deferred()];
  const other = inTransaction(app.ctx, async (tx) => {
    locked.resolve(await append(id, 'b')(tx));
    await mayCommit.promise;
  });
  await locked.promise;
  const work = vi.fn(append(id, 'c'));
  const ours = inOneWrite(app.ctx, work);
  await vi.waitFor(() => expect(work).toHaveBeenCalledTimes(2), 10_000);
  mayCommit.resolve();
  await Promise.all([other, ours]);
  expect(await nameOf(app, id)).toBe('abc');
});

test('nor is one made since an earlier step, whose rows are otherwise not read again', async ({
  app,
}) => {
  const { id } = await addRow(app.ctx.db, people, guest('a'));
  const first = await inOneWrite(app.ctx, append(id, 'b'));
  expect(
    await statementsDuring(() => inOneWrite(app.ctx, append(id, 'c'), first.draft)),
  ).toHaveLength(1);
  await inOneWrite(app.ctx, append(id, 'd'), first.draft);
  expect(await nameOf(app, id)).toBe('abcd');
});

test.for(['never', 'already'])(
  'a key that has %s been taken lets one of a crowd add its row',
  async (taken, { app }) => {
    if (taken === 'already') await takeTurn(app.ctx.db, 'name', 'Ama');
    const addOnce = async ({ db }) => {
      await takeTurn(db, 'name', 'Ama');
      if ((await named(db, { name: 'Ama' })).length === 0) await addRow(db, people, guest('Ama'));
    };
    await Promise.all(
      [inOneWrite, inOneWrite, inTransaction, inOneWrite].map((run) => run(app.ctx, addOnce)),
    );
    expect(await app.count(`people where name = 'Ama'`)).toBe(1);
  },
);

test('those that come together share their statements, and one that is refused spoils no other', async ({
  app,
}) => {
  const { id: taken } = await addRow(app.ctx.db, people, guest('first'));
  const add = (id?) => inOneWrite(app.ctx, ({ db }) => addRow(db, people, guest('crowd', id)));
  expect(await statementsDuring(() => Promise.all([add(), add(), add()]))).toHaveLength(1);

  const outcomes = await Promise.allSettled([add(), add(taken), add()]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await app.count(`people where name = 'crowd'`)).toBe(5);
});

test.for([
  ['an ordinary query', (db) => db.$count(people, sql`name = 'Esi'`)],
  [
    'a lookup in a table that it has changed',
    async (db) => (await named(db, { name: 'Esi' })).length,
  ],
])(
  'work that makes %s runs in a transaction, even if it swallows errors',
  async ([, count], { app }) => {
    const { result } = await inOneWrite(app.ctx, async ({ db }) => {
      await addRow(db, people, guest('Esi'));
      return (async () => count(db))().catch(() => 'swallowed');
    });
    expect([result, await app.count(`people where name = 'Esi'`)]).toEqual([1, 1]);
  },
);

test('work that throws leaves nothing', async ({ app }) => {
  const failing = inOneWrite(app.ctx, async ({ db }) => {
    await addRow(db, people, guest('Yaw'));
    throw new Error('No');
  });
  await expect(failing).rejects.toThrow('No');
  expect(await app.count(`people where name = 'Yaw'`)).toBe(0);
});

test('text is stored and found as it is, and half of a character as a replacement', async ({
  app,
}) => {
  const [typed, stored] = ['\uD83D', '\uFFFD'].map((end) => String.raw`"Ɛ\ud83d" \\ 🙏 ${end}`);
  await inOneWrite(app.ctx, ({ db }) => addRow(db, people, guest(typed)));
  const [{ id }] = await named(app.ctx.db, { name: typed });
  expect(await nameOf(app, id)).toBe(stored);
});
