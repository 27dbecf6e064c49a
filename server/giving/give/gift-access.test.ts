import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { PUBLIC_URL, WALLET } from '#server/testing/test-app.ts';
import { BY_CHECKOUT, BY_WALLET, liveUntil, test } from '#server/testing/test-member.ts';

const PHONE = `+233${WALLET.slice(1)}`;
const ANONYMOUS = { anonymous: true, giver: { email: 'ama@example.org' } };

const secretIn = (text) => /\/give\/\w{20}#(\w+)/u.exec(text)?.[1];
const byReference = (app, { reference }) => ok(app.get(`give/verify?reference=${reference}`));

test('a reference alone gives the status of a gift, and nothing of its payer', async ({ app }) => {
  const prompted = await app.give(app.gift(ANONYMOUS));
  const atCheckout = await app.give(app.gift({ ...ANONYMOUS, method: BY_CHECKOUT }));
  expect(prompted.gift).toMatchObject({ method: { phone_masked: expect.stringMatching(/4987$/) } });
  expect(atCheckout.authorization_url).toBeDefined();

  const seen = [await byReference(app, prompted), await byReference(app, atCheckout)];
  await app.act(prompted, 'approve');
  seen.push(await byReference(app, prompted));

  expect(seen.map(({ status }) => status)).toEqual(['pending', 'pending', 'success']);
  expect(JSON.stringify(seen)).not.toMatch(
    /phone_masked|receipt_to|authorization_url|prompt_text|link_secret/,
  );
});

test('paying, sending a code and cancelling are refused to a reference, a wrong proof and another account', async ({
  app,
  member,
  users,
}) => {
  const gift = await app.give(app.gift({ giver_present: false }));
  const another = app.gift({ giver_present: false });
  const { link_secret: secret } = await app.give(another);
  const callers = [app, member, await users.signIn('admin')];
  const proofs = [
    {},
    { secret },
    { secret: '' },
    { gift_id: another.gift_id },
    { gift_id: gift._id },
  ];

  for (const action of ['pay', 'otp', 'cancel'])
    for (const caller of callers)
      for (const proof of proofs) {
        const answer = caller.post(`give/${gift.reference}/${action}`, { otp: '123456', ...proof });
        expect(await outcome(answer), action).toBe('gift_not_found');
      }
  expect(await app.statusOf(gift)).toBe('awaiting_giver');
  expect(app.world.transactions).toEqual([]);
});

test("a guest's device follows, pays and cancels by its gift_id", async ({ app }) => {
  const request = app.gift({ giver_present: false });
  const { reference } = await app.give(request);
  const { gift_id } = request;

  const followed = await ok(app.post('give/verify', { reference, gift_id }));
  expect(followed.gift.method.phone_masked).toMatch(/4987$/);
  expect((await ok(app.post(`give/${reference}/pay`, { gift_id }))).status).toBe('pending');
  expect((await ok(app.post(`give/${reference}/cancel`, { gift_id }))).status).toBe('cancelled');
});

test("a member's gift opens to their token, and not to the gift_id left on a shared phone", async ({
  app,
  member,
}) => {
  const gift_id = randomUUID();
  const { reference } = await member.give({ gift_id, giver_present: false });

  expect(await outcome(app.post(`give/${reference}/cancel`, { gift_id }))).toBe('gift_not_found');
  const own = await ok(member.get(`give/verify?reference=${reference}`));
  expect(own.gift.method.phone_masked).toMatch(/4987$/);
  expect((await ok(member.post(`give/${reference}/pay`))).status).toBe('pending');
});

test('the link in a reminder pays its gift, and its secret is in no log', async ({
  app,
  users,
}) => {
  const { reference } = await app.give(app.gift({ giver_present: false }));
  app.pass(MINUTE_MS);
  await app.sweep();
  const secret = secretIn((await users.inbox(PHONE))[0]);

  const paying = await ok(app.post(`give/${reference.toLowerCase()}/pay`, { secret }));

  expect(paying).toMatchObject({ status: 'pending', link_secret: secret });
  expect(JSON.stringify(app.logs)).not.toContain(secret);
});

test('a mailed receipt and the way back from the checkout page carry the secret', async ({
  app,
  users,
}) => {
  const gift = await app.give(app.gift({ ...ANONYMOUS, method: BY_CHECKOUT }));
  const link = `${PUBLIC_URL}/give/${gift.reference}#${gift.link_secret}`;
  await app.act(gift, 'approve');

  expect(app.world.transactions[0].checkout.callbackUrl).toBe(link);
  expect((await users.inbox('ama@example.org'))[0]).toContain(link);
});

test("the SMS for a wallet's due date pays it with no sign-in, and hides the offering from a reference", async ({
  app,
  member,
  users,
}) => {
  const plan = await member.plan({ method: BY_WALLET });
  await liveUntil(app, '2027-01-10T12:00:00Z');
  const { gift } = (await member.read(plan)).history[0];
  const secret = secretIn((await users.inbox(MEMBER_PHONE)).at(-1));

  expect((await byReference(app, gift)).gift.recurring_id).toBeUndefined();
  expect((await ok(app.post(`give/${gift.reference}/pay`, { secret }))).status).toBe('pending');
});

test('a giver whose link lacks its secret is sent it again, once, at their own number', async ({
  app,
  users,
}) => {
  const gift = await app.give(app.gift({ giver_present: false }));
  const ask = () => ok(app.post(`give/${gift.reference}/send-link`));
  expect(await ask(), 'no link has gone yet').toEqual({ sent: false });
  app.pass(MINUTE_MS);
  await app.sweep();
  await users.inbox(PHONE);

  expect(await ask()).toEqual({ sent: true });
  app.pass(DAY_MS);
  expect(await ask()).toEqual({ sent: false });

  expect((await users.inbox(PHONE)).map(secretIn)).toEqual([gift.link_secret, gift.link_secret]);
});
