import { expect } from 'vitest';
import { ok, outcome, PASSWORD } from '#server/testing/test-accounts.ts';
import { BANK_ACCOUNT, refusal, test } from '#server/testing/test-church.ts';

const CHANGE = 'church/payout-account';
const ask = (client, changes = {}) =>
  client.post(CHANGE, { ...BANK_ACCOUNT, password: PASSWORD, ...changes });

test('a payout change is told to the other users, and takes effect only when an admin approves that very request', async ({
  app,
  users,
  office,
}) => {
  const grace = office.as('grace');
  const asked = async (changes?) => (await ok(ask(grace, changes))).payout_change._id;
  const decide = (what, change_id) =>
    outcome(
      office.as('admin').post(`admin/churches/${office.ids.GRACE}/payout-change/${what}`, {
        change_id,
        reason: 'Not in its name',
      }),
    );
  expect(await refusal(ask(grace, { password: 'Wrong#Pass1' }))).toBe('wrong_password password');
  expect(await outcome(ask(grace, { account_number: '1234560000' }))).toBe('account_not_resolved');
  expect(await outcome(ask(office.as('counter')))).toBe('forbidden');

  const replaced = await asked({ account_number: '5555555555' });
  expect(await users.inbox('counter@example.org')).toEqual([
    expect.stringContaining('Grace Assembly'),
  ]);
  const withdrawn = await asked();
  expect(await decide('approve', replaced)).toBe('not_pending');
  await ok(grace.post(`${CHANGE}/withdraw`));
  expect(await decide('approve', withdrawn)).toBe('not_pending');
  const declined = await asked();
  expect([await decide('decline', declined), await decide('approve', declined)]).toEqual([
    'ok',
    'not_pending',
  ]);
  expect(await grace.read('church/profile')).toMatchObject({
    payout_account: { account_number: '1000000001' },
    payout_change: { status: 'declined', decline_reason: 'Not in its name' },
  });
  expect(app.world.subaccounts).toEqual([]);

  // Once the gateway may have it, it can only be finished.
  const wanted = await asked();
  app.control({ faults: [{ kind: 'drop_reply', path: '/subaccount' }] });
  expect(await decide('approve', wanted)).toBe('gateway_unavailable');
  expect(await outcome(grace.post(`${CHANGE}/withdraw`))).toBe('approval_in_progress');
  expect([await decide('approve', wanted), await decide('approve', wanted)]).toEqual(['ok', 'ok']);
  expect(app.world.subaccounts).toMatchObject([
    { code: 'ACCT_demograce', accountNumber: BANK_ACCOUNT.account_number },
  ]);
  expect(await grace.read('church/profile')).toMatchObject({
    payout_account: BANK_ACCOUNT,
    payout_change: null,
  });
  expect(await office.as('counter').notices('payout_changed')).toHaveLength(1);
  expect((await office.as('counter').read('church/profile')).payout_account).toBeNull();
});

test('with MFA, a payout change needs a second step, which is good once', async ({ users }) => {
  const grace = await users.signIn('grace');
  await users.turnOnMfa(grace, 'email');
  expect(await outcome(ask(grace))).toBe('second_step_required');

  const { mfa_token } = await ok(grace.post(`${CHANGE}/second-step`));
  const { code } = await users.latest('grace@example.org');
  expect(await outcome(ask(grace, { mfa_token }))).not.toBe('ok');
  expect(await outcome(ask(grace, { mfa_token, code }))).toBe('ok');
  expect(await outcome(ask(grace, { mfa_token, code }))).toBe('second_step_required');
});
