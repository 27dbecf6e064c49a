import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { MEMBER_PHONE } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-church.ts';
import { eventually } from '#server/testing/test-sockets.ts';

const WALLET = '+233551234987';

async function sweepUntilRefunded(app) {
  await app.sweep();
  await eventually(async () =>
    expect(await app.count("refunds where status = 'processed'")).toBe(1),
  );
  app.pass(MINUTE_MS);
  await app.sweep();
}

test('a second payment is paid back by itself, once, and its giver is told', async ({
  app,
  office,
  users,
}) => {
  const request = app.gift();
  const first = await app.give(request);
  await app.act(first, 'ignore');
  await app.act(await app.give({ ...request, attempt: 2 }), 'approve');
  await app.act(first, 'approve');
  await sweepUntilRefunded(app);

  expect(app.world.refunds).toMatchObject([
    { amount: 5000, transactionId: app.world.transactions[0].id },
  ]);
  expect(await office.as('admin').list('admin/flagged-payments')).toMatchObject([
    { status: 'paid_back' },
  ]);
  expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, owed_back: 0 });
  expect(await users.inbox(WALLET)).toContainEqual(
    expect.stringMatching(/GHS 50\.00 .* was paid back to you/u),
  );
  expect(await app.give(request)).toMatchObject({ status: 'success', paid_back_minor: 5000 });
});

test('a payer whose money did not match is told when it goes back', async ({
  app,
  office,
  users,
}) => {
  await app.act(await app.give(app.gift()), 'approve', { amount: 400 });
  const admin = office.as('admin');
  const [{ _id }] = await admin.list('admin/flagged-payments');
  await admin.post(`admin/flagged-payments/${_id}/pay-back`);
  await sweepUntilRefunded(app);
  expect(await users.inbox(WALLET)).toContainEqual(
    expect.stringMatching(/GHS 4\.00 .* was paid back to you/u),
  );
});

for (const [who, changes, role, to] of [
  ['a guest', {}, undefined, WALLET],
  [
    'a guest who gave an email address',
    { giver: { email: 'ama@example.org' } },
    undefined,
    'ama@example.org',
  ],
  ['a member with no push', {}, 'member', MEMBER_PHONE],
] as const) {
  test(`${who} is told of a refund`, async ({ app, office, users }) => {
    await office.refund('grace', await office.paid(changes, role), 1250);
    await sweepUntilRefunded(app);
    expect(await users.inbox(to)).toContainEqual(
      expect.stringMatching(/12\.50 of your gift to .* was refunded/u),
    );
  });
}
