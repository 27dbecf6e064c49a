import { expect } from 'vitest';
import { pay, openTransaction } from '#sandbox/paystack/transactions.ts';
import { countFlaggedPayments } from '#server/payments/core/owed-back.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { refusal, test } from '#server/testing/test-church.ts';

const FLAGS = 'admin/flagged-payments';

function queueOf(office) {
  const admin = office.as('admin');
  return {
    list: (query = '') => admin.list(`${FLAGS}?${query}`),
    payBack: ({ _id }) => admin.post(`${FLAGS}/${_id}/pay-back`),
    settle: ({ _id }, note = 'Repaid in cash') => admin.post(`${FLAGS}/${_id}/settle`, { note }),
  };
}

test('a second success goes back once, through a failure, a lost reply and repeats, and its gift stands', async ({
  app,
  office,
}) => {
  const { list, payBack, settle } = queueOf(office);
  const request = app.gift();
  const first = await app.give(request);
  await app.act(first, 'ignore');
  await app.act(await app.give({ ...request, attempt: 2 }), 'approve');
  await app.act(first, 'approve');
  const [flag] = await list();
  expect(flag).toMatchObject({
    kind: 'paid_twice',
    status: 'paying_back',
    owed_minor: 5000,
    gift: { _id: first._id },
  });

  app.control({ refunds: 'pending' });
  await ok(payBack(flag));
  expect(await outcome(settle(flag))).toBe('refund_under_way');
  await office.moveLatest('refunds', 'failed');
  expect(await list()).toMatchObject([{ status: 'open', refund: { failure: 'gateway_failed' } }]);

  app.control({ refunds: 'pending', faults: [{ kind: 'drop_reply', path: '/refund' }] });
  const answers = await Promise.all([1, 2, 3].map(() => ok(payBack(flag))));
  expect(answers.map(({ status }) => status)).toEqual([
    'paying_back',
    'paying_back',
    'paying_back',
  ]);
  await office.moveLatest('refunds', 'processed');
  expect(await ok(payBack(flag))).toMatchObject({
    status: 'paid_back',
    owed_minor: 0,
    resolved_by: expect.any(String),
  });
  expect(app.world.refunds.map(({ status, amount }) => `${status} ${amount}`)).toEqual([
    'failed 5000',
    'processed 5000',
  ]);
  expect(await outcome(settle(flag))).toBe('already_resolved');
  expect(await app.balances()).toMatchObject({ 'giving Tithe': -5000, owed_back: 0 });
  expect(await app.verify(first)).toMatchObject({ status: 'success' });
  expect((await app.verify(first)).paid_twice).toBeUndefined();
  expect(await countFlaggedPayments(app.ctx.db)).toBe(0);
});

test('money that is settled another way is no longer owed and never giving, even if it goes back after all', async ({
  app,
  office,
}) => {
  const { list, payBack, settle } = queueOf(office);
  const state = await app.give(app.gift());
  await app.act(state, 'approve', { amount: 4000 });
  await app.act(state, 'refund', { amount: 1500 });
  app.pass(1000);
  await pay(
    app.world,
    openTransaction(app.world, { email: 'a@example.org', amount: 1234, reference: 'stranger' }),
  );
  const [wrong, stranger] = await list();
  expect(wrong).toMatchObject({ kind: 'amount_mismatch', amount_minor: 4000, owed_minor: 2500 });
  expect(await countFlaggedPayments(app.ctx.db)).toBe(2);
  expect(await list(`church_id=${office.ids.ACCRA}&q=grace`)).toEqual([wrong]);
  expect(await list(`church_id=${office.ids.BETHEL}`)).toEqual([]);
  expect(await list('q=STRAN')).toEqual([stranger]);

  expect(await refusal(settle(wrong, ''))).toBe('invalid_request note');
  for (let times = 0; times < 2; times += 1)
    expect(await ok(settle(wrong))).toMatchObject({ status: 'settled', note: 'Repaid in cash' });
  expect(await outcome(payBack(wrong))).toBe('already_resolved');
  const balances = await app.balances();
  expect([balances.owed_back, balances.settled_otherwise, balances['giving Tithe']]).toEqual([
    0,
    -2500,
    undefined,
  ]);
  expect((await list()).map(({ _id }) => _id)).toEqual([stranger._id, wrong._id]);
  expect((await office.as('admin').read(`admin/transactions/${state._id}`)).attempts).toMatchObject(
    [{ resolution: 'settled' }],
  );

  expect(await outcome(payBack(stranger))).toBe('not_our_payment');
  await ok(settle(stranger, 'The bookshop shares this account'));
  expect(await list('resolved=false')).toEqual([]);
  expect(await app.count("audit_entries where action = 'payment.resolved'")).toBe(2);

  await app.act(state, 'refund', { amount: 2500 });
  expect(await app.balances()).toMatchObject({ owed_back: 0, settled_otherwise: 0 });

  await app.rows("update payment_flags set resolved_at = null where kind = 'amount_mismatch'");
  await app.rows("update payment_flags set amount_minor = 4001 where kind = 'amount_mismatch'");
  expect(await app.brokenRules()).toEqual([expect.stringContaining('What the ledger owes back')]);
  await app.rows('update payment_flags set resolved_at = now()');
});
