import { expect, onTestFinished, vi } from 'vitest';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { sendMessage } from '#server/messaging/core/send-messages.ts';
import { sweepAttempts } from '#server/payments/sweepers/sweep-payments.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { ok, test } from '#server/testing/test-accounts.ts';
import { eventually } from '#server/testing/test-sockets.ts';

// Guests pay from their wallets, and take 16 seconds to approve. Every statement counts, from the tap to the
// sent receipt, with `begin` and `commit`. The sweepers' statements are shared among those who wait together.

const GIVERS = 50;
const WAIT_MS = 16 * SECOND_MS;
const TICK_MS = SECOND_MS / 4;

/** `look` does the givers' waiting, and gives a function for the answers that they end with. */
async function giveAll(app, look) {
  const gifts = [];
  for (let giver = 0; giver < GIVERS; giver += 1) {
    const method = { kind: 'mobile_money', phone: `0551234${100 + giver}`, network: 'mtn' };
    gifts.push(await app.give(app.gift({ method })));
  }
  const answers = await look(gifts, async (ms) => {
    for (let passed = 0; passed < ms; passed += TICK_MS) {
      app.pass(TICK_MS);
      await sweepWatched(app.ctx);
      if (passed % (2 * SECOND_MS) === 0) await sweepAttempts(app.ctx);
    }
  });
  for (const gift of gifts) await app.act(gift, 'approve');
  for (const { id } of await app.rows('select id from messages')) await sendMessage(app.ctx, id);
  expect(new Set((await answers()).map(({ status }) => status))).toEqual(new Set(['success']));
}

async function statementsPerGift(app, look) {
  onTestFinished(await app.ctx.watches.listen(app.database));
  const statements = await statementsDuring(() => giveAll(app, look));
  expect(await app.count(`messages where status = 'sent'`)).toBe(GIVERS);
  return statements.length / GIVERS;
}

const askAll = (app, gifts, waitOf = (_gift) => ({})) =>
  Promise.all(
    gifts.map((gift) =>
      ok(
        app.post('give/verify', {
          reference: gift.reference,
          secret: gift.link_secret,
          ...waitOf(gift),
        }),
      ),
    ),
  );

test('a whole gift from the app, which holds its request open, keeps within its statements', async ({
  app,
}) => {
  const statements = await statementsPerGift(app, async (gifts, pass) => {
    const holdAll = (wait_seconds) =>
      askAll(app, gifts, (gift) => ({ wait_seconds, seen: progressOf(gift) }));
    await pass(2 * SECOND_MS);
    // The app's first request runs out with no news.
    await holdAll(1);
    const added = vi.spyOn(app.ctx.watches, 'add');
    const answers = holdAll(25);
    await eventually(() => expect(added).toHaveBeenCalledTimes(GIVERS));
    await pass(WAIT_MS - 2 * SECOND_MS);
    return () => answers;
  });
  expect(statements).toBeLessThanOrEqual(56);
});

test('a whole gift from a program that polls every two seconds keeps within its statements', async ({
  app,
}) => {
  const statements = await statementsPerGift(app, async (gifts, pass) => {
    await pass(2 * SECOND_MS);
    for (let passed = 2 * SECOND_MS; passed < WAIT_MS; passed += 2 * SECOND_MS) {
      await askAll(app, gifts);
      await pass(2 * SECOND_MS);
    }
    return () => askAll(app, gifts);
  });
  expect(statements).toBeLessThanOrEqual(61);
});
