import { expect, onTestFinished, vi } from 'vitest';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { eventually } from '#server/testing/test-sockets.ts';

/** Resolves once the server holds the request. */
async function hold(app, { reference }, seen?) {
  const added = vi.spyOn(app.ctx.watches, 'add');
  const answer = ok(app.post('give/verify', { reference, seen, wait_seconds: 25 }));
  await eventually(() => expect(added).toHaveBeenCalled());
  added.mockRestore();
  return { answer };
}

async function listen(app, database = app.database) {
  const stop = await app.ctx.watches.listen(database);
  onTestFinished(stop);
  return stop;
}

test('a read never asks the gateway, and the sweeper asks once for any number of screens', async ({
  app,
}) => {
  const gift = await app.give(app.gift());
  const asked = vi.spyOn(app.ctx.providers.gateway, 'verify');
  const read = () => ok(app.get(`give/verify?reference=${gift.reference}`));
  await Promise.all([read(), read()]);
  expect(asked).not.toHaveBeenCalled();
  for (const _ of [1, 2]) await sweepWatched(app.ctx);
  expect(asked).toHaveBeenCalledTimes(1);

  await app.act(gift, 'decline');
  app.pass(2 * SECOND_MS);
  await sweepWatched(app.ctx);
  expect(await read()).toMatchObject({ status: 'failed', reason: 'declined' });
});

test('a payment that nobody is looking at is no longer asked about', async ({ app }) => {
  await app.verify(await app.give(app.gift()));
  app.pass(4 * SECOND_MS);
  await sweepWatched(app.ctx);
  const asked = vi.spyOn(app.ctx.providers.gateway, 'verify');
  app.pass(4 * SECOND_MS);
  await sweepWatched(app.ctx);
  expect(asked).not.toHaveBeenCalled();
});

test.for([
  ['approve', 'success'],
  ['decline', 'failed'],
])(
  'a held request takes no room, and is told when the giver chooses to %s',
  async ([act, status], { app }) => {
    await listen(app);
    const gift = await app.give(app.gift());
    app.ctx.config.requestsAtOnce = 1;
    const held = [await hold(app, gift, progressOf(gift)), await hold(app, gift, progressOf(gift))];
    await ok(app.get('church/verify/GRACE'));
    app.pass(20 * SECOND_MS);
    await sweepWatched(app.ctx);

    await app.act(gift, act);
    app.pass(2 * SECOND_MS);
    await sweepWatched(app.ctx);
    for (const { answer } of held) {
      expect(await answer).toMatchObject({ status });
      expect(await answer).not.toHaveProperty('link_secret');
    }
  },
);

test('a request that has not seen the latest is answered with it, and one with no news as it was', async ({
  app,
}) => {
  const gift = await app.give(app.gift());
  const ask = () =>
    ok(app.get(`give/verify?reference=${gift.reference}&wait_seconds=1&seen=${progressOf(gift)}`));
  expect(await ask()).toMatchObject({ status: 'pending' });
  await app.act(gift, 'approve');
  expect(await ask()).toMatchObject({ status: 'success' });
});

test('back from the checkout page with its webhook lost, the first answer says that it is paid', async ({
  app,
}) => {
  const gift = await app.give(app.gift({ method: { kind: 'card' } }));
  app.world.webhookUrl = null;
  await app.act(gift, 'approve');
  expect(await app.statusOf(gift)).toBe('pending');
  const { answer } = await hold(app, gift);
  await sweepWatched(app.ctx);
  expect(await answer).toMatchObject({ status: 'success' });
});

test.for(['its listening connection comes back', 'the process stops'])(
  'a held request reads again when %s',
  async (when, { app }) => {
    const deaf = { listen: vi.fn().mockResolvedValue(() => Promise.resolve()) };
    const stop = await listen(app, deaf);
    const gift = await app.give(app.gift());
    const { answer } = await hold(app, gift, progressOf(gift));
    await app.act(gift, 'approve');
    await (when === 'the process stops' ? stop() : deaf.listen.mock.calls[0][1](null));
    expect(await answer).toMatchObject({ status: 'success' });
  },
);
