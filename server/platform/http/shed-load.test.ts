import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { expect, onTestFinished, vi } from 'vitest';
import { SECOND_MS } from '#common/platform/durations.ts';
import { deferred } from '#server/testing/deferred.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { eventually } from '#server/testing/test-sockets.ts';

/** Keeps some gifts at work, waiting for the gateway, until the result is called. */
async function awaitGateway(app, count) {
  const { gateway } = app.ctx.providers;
  const waiting = [];
  app.ctx.providers.gateway = {
    ...gateway,
    openCheckout: (...given) =>
      new Promise((resolve) => waiting.push(resolve)).then(() => gateway.openCheckout(...given)),
  };
  const gifts = Array.from({ length: count }, () =>
    app.give(app.gift({ method: { kind: 'card' } })),
  );
  await eventually(() => expect(waiting).toHaveLength(count));
  app.ctx.providers.gateway = gateway;
  return () => {
    for (const go of waiting) go();
    return Promise.all(gifts);
  };
}

/** Keeps some gifts at work, waiting for the database, until the result is called. */
async function occupy(app, count) {
  const { db } = app.ctx;
  const { session } = db._;
  const gifts = [];
  const freed = deferred();
  onTestFinished(freed.resolve);
  for (let gift = 0; gift < count; gift += 1) {
    const waits = deferred();
    const prepareQuery = (query, ...more) => ({
      async execute(values) {
        if (query.sql.includes('insert into "gifts"')) {
          waits.resolve();
          await freed.promise;
        }
        return session.prepareQuery(query, ...more).execute(values);
      },
    });
    app.ctx.db = Object.create(db, { _: { value: { session: { prepareQuery } } } });
    gifts.push(app.give(app.gift({ method: { kind: 'card' } })));
    await waits.promise;
  }
  app.ctx.db = db;
  return () => {
    freed.resolve();
    return Promise.all(gifts);
  };
}

test('gifts that wait for a slow gateway take no room from reads, and have a limit of their own', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const gift = await app.give(app.gift());
  const free = await awaitGateway(app, 10);
  app.ctx.config.requestsAtOnce = 2;
  await ok(member.get('member/transactions'));
  await ok(app.get('church/verify/GRACE'));
  await ok(app.get(`give/verify?reference=${gift.reference}`));
  expect((await app.post('give/initialize', app.gift())).status).toBe(503);
  await free();
  await app.give(app.gift());
});

test('webhooks that wait for a slow gateway take no room from reads or gifts', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const gifts = [await app.give(app.gift()), await app.give(app.gift())];
  const { gateway } = app.ctx.providers;
  const waiting = [];
  app.ctx.providers.gateway = {
    ...gateway,
    verify: (reference) =>
      new Promise((go) => waiting.push(go)).then(() => gateway.verify(reference)),
  };
  const approvals = gifts.map((gift) => app.act(gift, 'approve'));
  await eventually(() => expect(waiting).toHaveLength(2));
  app.ctx.config.requestsAtOnce = 1;
  await ok(member.get('member/transactions'));
  await app.give(app.gift());
  for (const go of waiting) go();
  await Promise.all(approvals);
});

test('under overload other calls are refused first, then gifts and webhooks, and health checks never', async ({
  app,
  users,
}) => {
  app.ctx.config.requestsAtOnce = 4;
  const member = await users.signIn('member');
  const freeHalf = await occupy(app, 2);
  const { status, headers, body } = await member.get('member/transactions');
  expect([status, body.code]).toEqual([503, 'unavailable']);
  expect(Number(headers.get('retry-after'))).toBeGreaterThanOrEqual(2);

  await ok(app.get('church/verify/GRACE'));
  await ok(users.guest.post('auth/refresh', { refresh_token: member.refresh_token }));
  const paid = await app.give(app.gift());
  await app.act(paid, 'approve');
  expect((await ok(app.get(`give/verify?reference=${paid.reference}`))).status).toBe('success');

  const freeRest = await occupy(app, 2);
  expect((await app.post('give/initialize', app.gift())).status).toBe(503);
  expect((await app.post('webhooks/paystack', {})).status).toBe(503);
  expect(await app.count('gifts')).toBe(1);
  for (const path of ['healthz', 'readyz', 'livez'])
    expect((await fetch(`${app.origin}/${path}`)).status).toBe(200);

  await Promise.all([freeHalf(), freeRest()]);
  expect((await app.verify(paid)).status).toBe('success');
  expect(app.logs.filter((line) => line.includes('"error"'))).toEqual([]);
});

test('a call that fails gives its room back', async ({ app }) => {
  app.ctx.config.requestsAtOnce = 1;
  for (const _ of [1, 2]) expect((await app.get('give/verify?reference=NONE')).status).toBe(404);
});

test("the app's outbox keeps a gift that was shed, waits as long as it was told, and then pays it once", async ({
  app,
}) => {
  app.ctx.config.requestsAtOnce = 1;
  const realFetch = fetch;
  const answers = [];
  const inBrowser = {
    indexedDB: new IDBFactory(),
    IDBKeyRange,
    navigator: {},
    BroadcastChannel: undefined,
    async fetch(url, init) {
      const response = await realFetch(new URL(url, app.origin), init);
      if (String(url).startsWith('/')) answers.push(response);
      return response;
    },
  };
  for (const [name, value] of Object.entries(inBrowser)) vi.stubGlobal(name, value);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const { queueGift, findGift } = await import('#src/offline/outbox.ts');
  const { drainOutbox } = await import('#src/offline/sender.ts');
  const drain = () => drainOutbox({ isVisible: () => true, eager: true });

  const free = await occupy(app, 1);
  const { method, ...terms } = app.gift();
  const key = await queueGift({ terms, method, summary: {} });
  await drain();
  expect(await findGift({ key })).toMatchObject({ wish: 'pay', failure: { code: 'unavailable' } });
  await free();

  vi.setSystemTime(Date.now() + Number(answers[0].headers.get('retry-after')) * SECOND_MS - 1);
  await drain();
  expect(answers.map(({ status }) => status)).toEqual([503]);
  vi.setSystemTime(Date.now() + 1);
  await drain();
  expect((await findGift({ key })).state.next_step).toBe('approve_prompt');
  expect(app.world.transactions.filter(({ wallet }) => wallet)).toHaveLength(1);
});
