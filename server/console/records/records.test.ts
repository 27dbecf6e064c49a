import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, refusal, test } from '#server/testing/test-church.ts';
import { storeServerErrors } from './store-errors.ts';

const TRAIL = 'admin/audit-trails';

test('the audit trail tells who changed what, by filter and export, and never names a giver', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  app.setTime('2027-01-04T23:30:00Z');
  await ok(admin.send('PUT', 'admin/settings/security_settings', { idle_timeout: 9 }));
  await ok(
    admin.post(`admin/churches/${office.ids.GRACE}/move`, {
      parent_id: (await admin.read(`church-map/${office.ids.BETHEL}`)).parent_id,
    }),
  );
  const member = office.as('member');
  const gift = await ok(member.post('give/initialize', app.gift({ anonymous: true })));
  const { user } = await ok(member.post('auth/check'));
  const actions = async (query) =>
    (await admin.list(`${TRAIL}?${query}`)).map((row) => row.action).toSorted();

  expect(await admin.list(`${TRAIL}?subject=setting`)).toMatchObject([
    { actor: { name: 'Naomi Sarpong' }, before: { idle_timeout: 5 }, after: { idle_timeout: 9 } },
  ]);
  expect(await actions('by=admins&from=2027-01-04&to=2027-01-04')).toEqual([
    'church.moved',
    'setting.changed',
  ]);
  expect(await actions('by=admins&from=2027-01-05')).toEqual([]);
  expect(await actions('by=admins&from=2027-01-05&time_zone=Europe/Berlin&q=grace')).toEqual([
    'church.moved',
  ]);
  expect(await refusal(admin.get(`${TRAIL}?from=2027-01-05&to=2027-01-04`))).toBe(
    'end_before_start to',
  );
  expect(await refusal(admin.get(`${TRAIL}?time_zone=Mars`))).toBe('invalid_request time_zone');

  const made = await admin.list(`${TRAIL}?q=${gift.reference.toLowerCase()}`);
  expect(made).toMatchObject([{ action: 'gift.made', by: 'giver', actor: null, address: null }]);
  expect(JSON.stringify(made)).not.toContain(user.name);
  expect(await actions(`subject=gift&q=${user.name}`)).toEqual([]);

  const rows = await csvOf(admin.get(`${TRAIL}/export/all?by=admins&from=2027-01-04&language=de`));
  expect(rows.find((row) => row.Was === 'Gemeinde: verschoben')).toMatchObject({
    Betrifft: 'Grace Assembly',
    Wer: 'Naomi Sarpong',
    Vorher: expect.stringContaining('Madina District'),
  });
  await ok(member.get('member/transactions/export/all?format=csv'));
  expect(await actions('subject=exports')).toEqual([
    'account.gifts_exported',
    'audit_trail.exported',
  ]);
});

test('each log shows its own entries, with no text of a message, and repeated errors are counted', async ({
  app,
  office,
  users,
}) => {
  const admin = office.as('admin');
  await ok(
    office.as('grace').post('auth/logs', { route: '/church/users', comment: 'Church Users' }),
  );
  await users.login('grace@example.org', 'Wrong#2026');
  await ok(users.guest.post('auth/member/request-password-reset', { username: '024 000 2000' }));
  const { code } = await users.latest('+233240002000');
  for (const sweeper of ['plans', 'plans', 'refunds'])
    app.ctx.log.error({ err: new Error('No room'), sweeper }, 'A sweep failed');
  await storeServerErrors(app.ctx);

  expect(await admin.list('admin/logs/access?q=adjei')).toMatchObject([
    { who: 'Comfort Adjei', event: 'Church Users', detail: '/church/users' },
  ]);
  expect(
    (await admin.list('admin/logs/sign-ins?q=adjei')).map((row) => row.event).toSorted(),
  ).toEqual(['sign_in_refused', 'signed_in']);
  expect(await admin.list('admin/logs/sign-ins?failed=true')).toHaveLength(1);
  const sent = await admin.list('admin/logs/messages?q=0240002000');
  expect(sent).toMatchObject([{ event: 'sms', who: '••• 2000', status: 'sent' }]);
  expect(JSON.stringify(sent)).not.toContain(code);
  expect(await csvOf(admin.get('admin/logs/errors/export/all?q=plans'))).toMatchObject([
    { What: 'Job failed', Detail: 'A sweep failed (plans): No room', Times: '2' },
  ]);
  expect((await admin.read('admin/dashboard/attention')).concerns.failed_jobs).toBe(2);
  expect(await refusal(admin.get('admin/logs/other'))).toBe('invalid_request type');
});
