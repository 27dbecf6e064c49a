import { expect } from 'vitest';
import { ok, test } from '#server/testing/test-accounts.ts';

test.for([
  ['approved', '0240005555', 'worked', undefined],
  ['pending', '0240005555', 'failed', 'unapproved'],
  ['approved', '0240008888', 'failed', 'undelivered'],
  ['approved', '0240007777', 'unconfirmed', 'none'],
])(
  'with the sender id %s, a test SMS to %s reads its report: %s',
  async ([smsSender, to, outcome, report], { app, users }) => {
    app.control({ smsSender });
    const admin = await users.signIn('admin');
    const result = await ok(admin.post('admin/providers/sms/test', { to }));
    expect([result.outcome, result.report]).toEqual([outcome, report]);
  },
);

test("the sandbox's page sets how the SMS, mail and push services answer", async ({ app }) => {
  const chosen = {
    smsBalance: 'wallet',
    smsSender: 'pending',
    smsCoverage: 'ghana',
    mailServer: 'relay_denied',
    pushService: 'bad_token',
  };
  const others = { webhooks: 'deliver', savedCards: 'pay', refunds: 'processed', delayMs: '0' };
  await fetch(`${app.world.pagesUrl}/controls`, {
    method: 'POST',
    body: new URLSearchParams({ ...others, ...chosen }),
  });
  expect(app.world.controls).toMatchObject(chosen);
  const page = await (await fetch(app.world.pagesUrl)).text();
  for (const value of Object.values(chosen)) expect(page).toContain(`value="${value}" selected`);
});
