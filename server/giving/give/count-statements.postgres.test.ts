import { expect, onTestFinished, vi } from 'vitest';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { sendMessage } from '#server/messaging/core/send-messages.ts';
import { sweepAttempts } from '#server/payments/sweepers/sweep-payments.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { startRemembering } from '#server/platform/db/remember.ts';
import { deferred } from '#server/testing/deferred.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { ok, test } from '#server/testing/test-accounts.ts';

// Givers pay from their wallets, and take 16 seconds to approve. Every statement counts, from the tap to the sent
// receipt. They act one at a time, so that none shares a batch. Only the sweepers' statements are shared among them.

const GIVERS = 80;
const WAIT_MS = 16 * SECOND_MS;
const TICK_MS = SECOND_MS / 4;

async function inTurn(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

function verify(giver, gift, wait = {}) {
  const asked = { reference: gift.reference, secret: gift.link_secret, ...wait };
  return ok(giver.post('give/verify', asked));
}

/** As the app does. Its first request runs out with no news. Gives a function for each gift's last answer. */
async function holdRequests(app, giver, gifts, pass) {
  const add = app.ctx.watches.add.bind(app.ctx.watches);
  const added = vi.spyOn(app.ctx.watches, 'add');
  const holdAll = (wait_seconds) =>
    inTurn(gifts, async (gift) => {
      const held = deferred();
      added.mockImplementation((...given) => held.resolve(add(...given)));
      const answer = verify(giver, gift, { wait_seconds, seen: progressOf(gift) });
      await held.promise;
      return () => answer;
    });
  await pass(2 * SECOND_MS);
  await inTurn(await holdAll(1), (answer) => answer());
  const answers = await holdAll(25);
  await pass(WAIT_MS - 2 * SECOND_MS);
  return answers;
}

async function poll(_app, giver, gifts, pass) {
  await pass(2 * SECOND_MS);
  for (let passed = 2 * SECOND_MS; passed < WAIT_MS; passed += 2 * SECOND_MS) {
    await inTurn(gifts, (gift) => verify(giver, gift));
    await pass(2 * SECOND_MS);
  }
  return gifts.map((gift) => () => verify(giver, gift));
}

async function statementsPerGift(app, giver, wait) {
  async function pass(ms) {
    for (let passed = 0; passed < ms; passed += TICK_MS) {
      app.pass(TICK_MS);
      await sweepWatched(app.ctx);
      if (passed % (2 * SECOND_MS) === 0) await sweepAttempts(app.ctx);
    }
  }
  onTestFinished(await app.ctx.watches.listen(app.database));
  onTestFinished(await startRemembering(app.database));
  const statements = await statementsDuring(async () => {
    const phones = Array.from({ length: GIVERS }, (_none, at) => `0551234${100 + at}`);
    const gifts = await inTurn(phones, (phone) =>
      ok(
        giver.post(
          'give/initialize',
          app.gift({ method: { kind: 'mobile_money', phone, network: 'mtn' } }),
        ),
      ),
    );
    const answers = await wait(app, giver, gifts, pass);
    for (const [at, gift] of gifts.entries()) {
      await app.act(gift, 'approve');
      expect((await answers[at]()).status).toBe('success');
    }
    await inTurn(await app.rows('select id from messages'), ({ id }) => sendMessage(app.ctx, id));
  });
  expect(await app.count(`messages where status = 'sent'`)).toBe(GIVERS);
  return statements.length / GIVERS;
}

test('a guest’s whole gift from the app takes 12 statements at most', async ({ app, users }) => {
  expect(await statementsPerGift(app, users.guest, holdRequests)).toBeLessThanOrEqual(12);
});

test('one from a program that polls every two seconds takes 20 at most', async ({ app, users }) => {
  expect(await statementsPerGift(app, users.guest, poll)).toBeLessThanOrEqual(20);
});

test('a member’s takes few more, nearly all to check her sign-in', async ({ app, users }) => {
  const member = await users.signIn('member');
  expect(await statementsPerGift(app, member, holdRequests)).toBeLessThanOrEqual(19);
});
