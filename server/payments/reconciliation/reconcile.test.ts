import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { payOut } from '#sandbox/paystack/payouts.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { backUp, LIST_FAILS, paid } from '#server/testing/test-backups.ts';
import { test } from '#server/testing/test-church.ts';
import { beginReconciliation } from '../core/recovery/reconciliation-store.ts';

const SIGNS_OF_LOSS = {
  'a phone sends a gift again': ({ app, first }) => app.give(first.request),
  'a phone tries again': ({ app, first }) => app.give({ ...first.request, attempt: 2 }),
  'a webhook comes': ({ app, open }) => app.act(open, 'approve'),
  'a payout lists them': ({ app, office }) => {
    payOut(app.world);
    return office.as('grace').post('church/settlements/refresh');
  },
  'the server starts': ({ app }) => beginReconciliation(app.ctx),
  'an admin checks the ledger': ({ office }) => ok(office.as('admin').post('admin/ledger-checks')),
};
for (const [sign, show] of Object.entries(SIGNS_OF_LOSS)) {
  test(`rows that were lost with no word are all brought back when ${sign}`, async ({
    app,
    office,
  }) => {
    const backup = await backUp(app);
    const first = await paid(app);
    await paid(app);
    const open = await app.give(app.gift());
    await backup.loseRows();

    await show({ app, office, first, open });
    await app.sweep();
    await app.act(open, 'approve');
    expect(await app.count("gifts where status = 'success'")).toBe(3);
    expect(app.world.transactions).toHaveLength(3);
    expect(await isRecovering(app.ctx.db)).toBe(false);
  });
}

test('the nightly check takes in a payment that was never heard of, and flags what the gateway does not confirm', async ({
  app,
  office,
}) => {
  const [sound, altered, vanished] = [
    await office.paid(),
    await office.paid(),
    await office.paid(),
  ];
  const unheard = await app.give(app.gift());
  app.control({ webhooks: 'lose' });
  await app.act(unheard, 'approve');
  await app.rows('update attempts set next_check_at = null');
  Object.assign(app.world.transactions[1], { fees: 1 });
  Object.assign(app.world.transactions[2], { status: 'failed', paidAt: null });
  app.pass(MINUTE_MS);

  const admin = office.as('admin');
  await ok(admin.post('admin/ledger-checks'));
  await app.sweep();
  expect([await app.statusOf(sound), await app.statusOf(unheard)]).toEqual(['success', 'success']);
  expect((await admin.read('admin/dashboard/attention')).ledger_check.broken).toEqual([
    { rule: 'The gateway confirms every payment in the books', count: 2 },
  ]);
  const flags = await admin.list('admin/flagged-payments');
  expect(flags.map(({ reference }) => reference).toSorted()).toEqual(
    [altered, vanished].map(({ reference }) => `${reference}-1`).toSorted(),
  );
  for (const { _id } of flags)
    await ok(admin.post(`admin/flagged-payments/${_id}/settle`, { note: 'Asked Paystack' }));
});

test('a gateway that will not give its list is reported, and holds up no other rule', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  app.control(LIST_FAILS);
  await ok(admin.post('admin/ledger-checks'));
  for (let minute = 0; minute < 20; minute += 1) {
    await app.sweep();
    app.pass(MINUTE_MS);
  }
  expect((await admin.read('admin/dashboard/attention')).ledger_check.broken).toEqual([
    { rule: "The gateway's list of transactions can be read", count: 1 },
  ]);
  app.control({});
  await app.sweep();
});
