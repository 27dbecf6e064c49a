import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { moveRefund, openRefund } from '#sandbox/paystack/refunds.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { GIFTS, test } from '#server/testing/test-church.ts';

const sends = ({ world }) => world.calls.filter((call) => call === 'POST /refund').length;

/** A refund of 20.00 whose request never arrived, as it stands after a while. */
async function unanswered(app, office, waitsMs) {
  const gift = await office.paid();
  app.control({ faults: [{ kind: 'drop_request', path: '/refund' }] });
  const { _id } = await ok(office.refund('grace', gift, 2000));
  for (const ms of waitsMs) {
    app.pass(ms);
    await app.sweep();
  }
  const read = () => office.as('grace').read(`${GIFTS}/${gift._id}`);
  const release = (role = 'grace') => office.as(role).post(`church/refunds/${_id}/release`);
  return { _id, gift, read, release };
}

test('a refund that got no answer is never sent again by itself, and a person is asked once', async ({
  app,
  office,
  users,
}) => {
  const { read, release } = await unanswered(app, office, [2 * MINUTE_MS, 20 * MINUTE_MS]);
  expect((await read()).refunds).toMatchObject([{ status: 'pending' }]);
  expect(await outcome(release())).toBe('refund_not_in_doubt');

  for (const ms of [10 * MINUTE_MS, DAY_MS, DAY_MS]) {
    app.pass(ms);
    await app.sweep();
  }
  expect(await read()).toMatchObject({
    refundable_minor: 3000,
    refunds: [{ status: 'needs_attention', failure: 'unanswered' }],
  });
  expect(sends(app)).toBe(1);
  expect(
    (await users.inbox('grace@example.org')).filter((mail) => mail.includes('never answered')),
  ).toHaveLength(1);
});

test('staff of its church can release it, and then refund afresh', async ({ app, office }) => {
  const { gift, read, release } = await unanswered(app, office, [31 * MINUTE_MS]);
  expect(await outcome(release('bethel'))).toBe('not_found');
  expect([await ok(release()), await ok(release())]).toMatchObject([
    { status: 'failed' },
    { status: 'failed' },
  ]);
  expect((await read()).refundable_minor).toBe(5000);
  expect(await app.count("audit_entries where action = 'refund.withdrawn'")).toBe(1);
  await office.refunded('grace', gift, 2000);
  expect(app.world.refunds).toHaveLength(1);
});

test('one that has reached the gateway after all is not released', async ({ app, office }) => {
  const { _id, release } = await unanswered(app, office, [31 * MINUTE_MS]);
  app.control({ webhooks: 'lose' });
  const late = openRefund(app.world, app.world.transactions[0], 2000, { merchantNote: _id });
  await moveRefund(app.world, late, 'processed');
  expect(await ok(release())).toEqual({ _id, status: 'processed' });
});

test('a refund id with another reason is refused', async ({ office }) => {
  const gift = await office.paid();
  const refund_id = await office.refunded('grace', gift, 2000);
  expect(await outcome(office.refund('grace', gift, 2000, { refund_id, reason: 'Another' }))).toBe(
    'refund_conflict',
  );
});
