import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { RUNS, test } from '#server/testing/test-tree.ts';
import { watchSubaccounts } from '../applications/watch-subaccounts.ts';

test('test mode’s daily limit on look-ups is named, and the test bank still answers', async ({
  app,
  tree,
}) => {
  const lookUp = (bank_code) =>
    tree.admin.post('banks/resolve', { bank_code, account_number: '1234567891', currency: 'GHS' });
  app.control({ lookUpsLeft: 1 });
  await ok(lookUp('900100'));
  expect((await lookUp('900100')).body).toMatchObject({
    code: 'test_look_ups_spent',
    details: [{ field: 'account_number', message: expect.stringContaining('daily limit of 3') }],
  });
  expect(await outcome(lookUp('001'))).toBe('ok');

  await tree.load('Name,Parent,Bank,Account number\nBulk One,TEMA,MTN,0244123456');
  const run = await ok(tree.admin.post(RUNS, { action: 'approve', filters: { q: 'bulk' } }));
  await tree.sweep();
  expect(await tree.admin.list(`${RUNS}/${run._id}/items`)).toMatchObject([
    { status: 'failed', error: 'test_look_ups_spent' },
  ]);
});

test('when the list of subaccounts does not say which are verified, each is asked about', async ({
  app,
  tree: { admin },
}) => {
  const [{ _id }] = await admin.list('admin/churches?status=pending');
  const approve = () => outcome(admin.post(`admin/churches/${_id}/approve`));
  // Its reply is lost, so all that is known of the subaccount comes from the list.
  app.control({ listsVerified: false, faults: [{ kind: 'drop_reply', path: '/subaccount' }] });
  expect(await approve()).toBe('ok');
  const verified = async () => {
    await watchSubaccounts(app.ctx);
    const [{ code }] = app.world.subaccounts;
    return app.rows(`select subaccount_verified from churches where subaccount_code = '${code}'`);
  };
  expect(await verified()).toEqual([{ subaccount_verified: false }]);
  app.world.subaccounts[0].verified = true;
  app.pass(DAY_MS + MINUTE_MS);
  expect(await verified()).toEqual([{ subaccount_verified: true }]);
});
