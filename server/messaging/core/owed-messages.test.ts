import { expect, vi } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { allSweepers, WORKERS } from '#server/app.ts';
import { startWorkers } from '#server/platform/jobs/jobs.ts';
import { startSweepers } from '#server/platform/jobs/sweepers.ts';
import { createSmtp } from '#server/providers/smtp.ts';
import { deferred } from '#server/testing/deferred.ts';
import {
  MEMBER_EMAIL,
  MEMBER_PHONE,
  ok,
  sweepMessages,
  test,
} from '#server/testing/test-accounts.ts';
import { queueMessage, withdrawMessage } from './queue-message.ts';

const ABROAD = '+447400123456';

const paid = async (app, giver?) => app.act(await app.give(app.gift({ giver })), 'approve');
const statuses = async (app) =>
  (await app.rows('select status from messages order by status')).map((row) => row.status);
const askReset = (users, username) =>
  ok(users.guest.post('auth/member/request-password-reset', { username }));
const queue = (app, kind, recipient, more = {}) =>
  queueMessage(app.ctx, {
    purpose: `${kind}:${app.ctx.ids.uuid()}`,
    channel: recipient.includes('@') ? 'mail' : 'sms',
    recipient,
    addressee: {},
    subject: kind,
    text: kind,
    html: kind,
    ...more,
  });
async function after(app, ms) {
  app.pass(ms);
  await app.sweep();
}
/** Starts a sweep, and gives it back while its first message is with the provider. */
async function whileSending(app, channel) {
  const real = app.ctx.providers[channel];
  const [called, answer] = [deferred(), deferred()];
  app.ctx.providers[channel] = { ...real, send: () => (called.resolve(null), answer.promise) };
  const sweep = sweepMessages(app.ctx);
  await called.promise;
  app.ctx.providers[channel] = real;
  return { end: (delivery) => (answer.resolve(delivery), sweep) };
}

test('receipts go past every daily budget, and leave the budget for codes whole', async ({
  app,
  users,
}) => {
  Object.assign(app.ctx.config, { guestSmsPerDay: 1, accountSmsPerDay: 1 });
  for (const phone of ['0245550001', '0245550002']) {
    await paid(app, { phone });
    await queue(app, 'receipt', '+233245550003', { audience: 'accounts' });
  }
  await app.sweep();
  expect(app.world.sms).toHaveLength(4);
  await askReset(users, MEMBER_PHONE);
  expect(await users.inbox(MEMBER_PHONE)).toHaveLength(1);
});

test('invitations, codes and security notices cannot use up the budget of one another', async ({
  app,
  users,
}) => {
  app.ctx.config.accountSmsPerDay = 1;
  await queue(app, 'staff_invitation', '+233245550001', { audience: 'accounts' });
  await app.sweep();
  await askReset(users, MEMBER_PHONE);
  await app.sweep();
  await queue(app, 'password_changed', '+233245550002', { audience: 'accounts' });
  await app.sweep();
  expect(await statuses(app)).toEqual(['sent', 'sent', 'sent']);
});

test.for([
  ['daily_quota', '550 5.4.5 Daily user sending quota exceeded.'],
  ['relay_quota', '552 Message would take you over your relay quota of 500'],
  ['relay_denied', '554 5.7.1 (address) Relay access denied'],
])(
  'mail that the server refuses for %s waits, shows why, and goes once it is mended',
  async ([mailServer, said], { app, users }) => {
    await paid(app, { email: 'ama@example.org' });
    app.control({ mailServer });
    await app.sweep();
    const admin = await users.signIn('admin');
    expect((await ok(admin.get('admin/logs/messages'))).data).toMatchObject([
      { status: 'queued', detail: said },
    ]);
    expect((await ok(admin.get('admin/providers'))).mail).toMatchObject({
      waiting: 1,
      failed: 0,
      last_problem: said,
    });
    app.control({});
    await after(app, DAY_MS);
    expect(app.world.mail).toMatchObject([{ to: 'ama@example.org' }]);
  },
);

test('a receipt outlasts a week without credit; a reminder is given up, and admins see both', async ({
  app,
  users,
}) => {
  await paid(app);
  await queue(app, 'reminder', '+233245550001');
  app.control({ smsCredit: 0 });
  for (let day = 0; day < 4; day += 1) await after(app, day && DAY_MS);
  await after(app, HOUR_MS);
  await after(app, HOUR_MS);
  expect(await statuses(app)).toEqual(['failed', 'queued']);
  const admin = await users.signIn('admin');
  expect((await ok(admin.get('admin/dashboard/attention'))).concerns.failed_messages).toBe(1);
  expect((await ok(admin.get('admin/providers'))).sms).toMatchObject({ waiting: 1, failed: 1 });
  expect(JSON.stringify((await ok(admin.get('admin/logs/errors'))).data)).toContain(
    '402 Insufficient balance',
  );
  await after(app, 4 * DAY_MS);
  app.control({});
  await after(app, HOUR_MS);
  expect(app.world.sms).toMatchObject([{ message: expect.stringContaining('received your gift') }]);
});

test('an SMS to a number out of coverage ends after a few tries, while others are taken', async ({
  app,
}) => {
  app.control({ smsCoverage: 'ghana' });
  await queue(app, 'receipt', ABROAD);
  for (let round = 0; round < 8; round += 1) {
    await queue(app, 'receipt', '+233245550001');
    await app.sweep();
    app.pass(10 * MINUTE_MS);
  }
  expect(await app.rows(`select status, tries from messages where status <> 'sent'`)).toEqual([
    { status: 'failed', tries: 4 },
  ]);
});

test('an SMS whose sender id is refused waits for that to be mended', async ({ app }) => {
  await paid(app);
  app.control({ smsSender: 'refused' });
  await app.sweep();
  app.control({});
  await after(app, MINUTE_MS);
  expect(app.world.sms).toHaveLength(1);
});

test('a code that is held for its sender id does not count as sent, and fails in the end', async ({
  app,
  users,
}) => {
  app.control({ smsSender: 'pending' });
  await askReset(users, MEMBER_PHONE);
  await app.sweep();
  await after(app, MINUTE_MS);
  const admin = await users.signIn('admin');
  const why = expect.stringContaining('SMS_SENDER');
  expect((await ok(admin.get('admin/logs/messages'))).data).toMatchObject([
    { status: 'unconfirmed', detail: why },
  ]);
  expect((await ok(admin.get('admin/providers'))).sms).toMatchObject({
    sent: 0,
    unconfirmed: 1,
    last_problem: why,
  });
  await after(app, 4 * DAY_MS);
  expect(await statuses(app)).toEqual(['failed']);
  expect(app.world.calls.filter((call) => call.endsWith('sms/send'))).toHaveLength(1);
});

test('an SMS that is reported as not delivered has failed, and one with no report stays sent', async ({
  app,
}) => {
  for (const end of ['0001', '7777', '8888']) await paid(app, { phone: `024555${end}` });
  await app.sweep();
  await after(app, MINUTE_MS);
  await after(app, 4 * DAY_MS);
  expect(await app.rows('select status, check_at from messages order by recipient')).toEqual(
    ['sent', 'sent', 'failed'].map((status) => ({ status, check_at: null })),
  );
});

test.for([
  [MEMBER_PHONE, { smsCredit: 0 }],
  [MEMBER_EMAIL, { mailServer: 'daily_quota' }],
])('after an outage only the newest code reaches %s', async ([to, outage], { app, users }) => {
  app.control(outage);
  await askReset(users, to);
  await app.sweep();
  app.pass(MINUTE_MS);
  await askReset(users, to);
  app.control({});
  expect(await users.inbox(to)).toHaveLength(1);
  expect(await app.rows('select status, text, html from messages order by created_at')).toEqual([
    { status: 'withdrawn', text: '', html: null },
    { status: 'sent', text: '', html: null },
  ]);
});

test('a code that is superseded while the provider is failing it is not tried again', async ({
  app,
  users,
}) => {
  await askReset(users, MEMBER_PHONE);
  const sending = await whileSending(app, 'sms');
  await askReset(users, MEMBER_PHONE);
  await sending.end({ kind: 'not_sent', cause: '500' });
  await after(app, MINUTE_MS);
  expect(await statuses(app)).toEqual(['sent', 'withdrawn']);
});

test.for([
  [{ kind: 'not_sent', cause: '500' }, 'withdrawn'],
  [{ kind: 'sent', providerId: 'gone' }, 'sent'],
])('a message withdrawn as the provider answers %o is %s', async ([delivery, status], { app }) => {
  await queue(app, 'reminder', MEMBER_PHONE, { purpose: 'reminder:one' });
  const sending = await whileSending(app, 'sms');
  await withdrawMessage(app.ctx, 'reminder:one');
  await sending.end(delivery);
  await after(app, MINUTE_MS);
  expect([await statuses(app), app.world.sms]).toEqual([[status], []]);
});

test('a mail whose process died while sending it is sent again, and an SMS is not', async ({
  app,
}) => {
  await queue(app, 'receipt', 'ama@example.org');
  await whileSending(app, 'mail');
  await queue(app, 'receipt', MEMBER_PHONE);
  await whileSending(app, 'sms');
  await after(app, HOUR_MS);
  await app.sweep();
  expect([app.world.mail.length, app.world.sms.length]).toEqual([1, 0]);
  expect(await statuses(app)).toEqual(['sent', 'unconfirmed']);
});

const RUNNERS = {
  jobs: ({ database, ctx }) => startWorkers(ctx, database, WORKERS),
  sweepers: ({ ctx }) =>
    startSweepers(
      allSweepers(ctx)
        .filter(({ name }) => /messages/.test(name))
        .map((sweeper) => ({ ...sweeper, everyMs: 50 })),
      ctx.log,
    ),
};

test.for(['jobs', 'sweepers'])(
  'by %s, an SMS and a mailed code do not wait for receipts at a mail server that hangs',
  async (runner, { app, users }) => {
    const { SMTP_URL: url } = app.settings;
    const smtp = createSmtp({ url, fromAddress: 'us@example.org', timeoutMs: HOUR_MS });
    const tried = [];
    app.ctx.providers.mail = { send: (mail) => (tried.push(mail.to), smtp.send(mail)) };
    app.control({ mailServer: 'hang' });
    const stop = await RUNNERS[runner](app);
    try {
      for (let index = 0; index < 20; index += 1) await queue(app, 'receipt', 'ama@example.org');
      await vi.waitFor(() => expect(tried).not.toEqual([]), { timeout: 20_000 });
      await askReset(users, MEMBER_PHONE);
      await askReset(users, MEMBER_EMAIL);
      await paid(app);
      await vi.waitFor(
        () => expect([app.world.sms.length, tried.includes(MEMBER_EMAIL)]).toEqual([2, true]),
        { timeout: 20_000 },
      );
      expect(app.world.mail).toEqual([]);
    } finally {
      app.control({});
      await stop();
    }
  },
);

test('a code by SMS does not wait behind receipts by SMS', async ({ app, users }) => {
  for (let index = 0; index < 20; index += 1) await queue(app, 'receipt', '+233245550001');
  app.pass(1000);
  await askReset(users, MEMBER_PHONE);
  const { sms } = app.ctx.providers;
  const release = deferred();
  app.ctx.providers.sms = {
    ...sms,
    async send(to, text) {
      if (to !== MEMBER_PHONE) await release.promise;
      return sms.send(to, text);
    },
  };
  const sweep = sweepMessages(app.ctx);
  await vi
    .waitFor(() => expect(app.world.sms).toHaveLength(1), { timeout: 20_000 })
    .finally(() => (release.resolve(null), sweep));
});
