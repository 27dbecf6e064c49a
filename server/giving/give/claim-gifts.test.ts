import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok, outcome, test } from '#server/testing/test-accounts.ts';

test("a guest's paid gift becomes the first claimant's, and the books do not move", async ({
  app,
  users,
}) => {
  const [member, other] = [await users.signIn('member'), await users.signIn('member2')];
  const [paid, unpaid] = [
    app.gift({ lines: app.lines({ Tithe: 7000, Missions: 3000 }) }),
    app.gift(),
  ];
  const state = await app.give(paid);
  await app.act(state, 'approve');
  await app.give(unpaid);
  const books = await app.balances();
  const claim = async (by) =>
    (
      await ok(
        by.post('member/gifts/claim', {
          gift_ids: [paid.gift_id, unpaid.gift_id, state._id, randomUUID()],
        }),
      )
    ).claimed;

  expect([await claim(member), await claim(member), await claim(other)]).toEqual([
    [paid.gift_id],
    [paid.gift_id],
    [],
  ]);
  expect((await ok(member.get('member/transactions'))).data).toMatchObject([
    {
      reference: state.reference,
      status: 'success',
      total_minor: 10_000,
      church: { name: 'Grace Assembly' },
      lines: [{ names: { en: 'Tithe' } }, { names: { en: 'Missions' } }],
    },
  ]);
  expect((await ok(other.get('member/transactions'))).total).toBe(0);
  expect(await app.balances()).toEqual(books);
  expect(await app.count("audit_entries where action = 'gift.claimed'")).toBe(1);

  await app.act(state, 'refund', { amount: 100 });
  await app.sweep();
  expect(await app.count('refunds')).toBe(1);
});

test("the id of a member's gift is no use to anyone else", async ({ app, users }) => {
  const [member, other] = [await users.signIn('member'), await users.signIn('member2')];
  const request = app.gift();
  const state = await ok(member.post('give/initialize', request));
  for (const caller of [users.guest, other]) {
    expect(await outcome(caller.post('give/initialize', request))).toBe('gift_conflict');
    expect(await outcome(caller.post('give/cancel', { gift_id: request.gift_id }))).toBe(
      'gift_conflict',
    );
  }
  await app.act(state, 'approve');
  expect(
    (await ok(other.post('member/gifts/claim', { gift_ids: [request.gift_id] }))).claimed,
  ).toEqual([]);
  expect((await ok(member.post('give/initialize', request))).status).toBe('success');
  expect((await ok(member.get('auth/notifications'))).data.map((each) => each.kind)).toContain(
    'gift_received',
  );
});
