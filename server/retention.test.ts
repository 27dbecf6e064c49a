import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { applyRetention } from './app.ts';
import { listTables } from './backup/list-tables.ts';
import { storeServerErrors } from './console/records/store-errors.ts';
import { readSettings } from './platform/environment.ts';
import { ok } from './testing/test-accounts.ts';
import { test } from './testing/test-church.ts';

test('logs, messages, notifications and expired tokens go when their time is up, and nothing else does', async ({
  app,
  office,
  users,
}) => {
  const member = office.as('member');
  await app.act(await ok(member.post('give/initialize', app.gift())), 'approve');
  await ok(member.post('auth/logs', { route: '/home' }));
  await ok(users.guest.post('auth/member/request-password-reset', { username: '024 000 2000' }));
  await ok(office.as('admin').post('admin/ledger-checks'));
  app.ctx.log.error('Something failed');
  await storeServerErrors(app.ctx);
  await app.sweep();
  await app.rows(`insert into access_logs (id, account_id, route, comment, address, at)
    select gen_random_uuid(), account_id, route, comment, address, at
    from access_logs, generate_series(1, 2500)`);
  await ok(users.guest.post('auth/member/request-password-reset', { username: '024 000 2000' }));

  const tables = (await listTables(app.ctx.db)).map(({ name }) => name);
  const counting = tables.map((name) => `(select count(*) from ${name}) as ${name}`);
  const countRows = async () => (await app.rows(`select ${counting.join(', ')}`))[0];
  async function goneAfter(days, stopping?) {
    const before = await countRows();
    app.pass(days * DAY_MS);
    await applyRetention(app.ctx, stopping);
    const after = await countRows();
    return Object.fromEntries(
      tables.filter((name) => after[name] !== before[name]).map((name) => [name, after[name]]),
    );
  }
  expect(await goneAfter(0)).toEqual({});
  expect(await goneAfter(89, AbortSignal.abort())).toEqual({});
  expect(await goneAfter(0)).toMatchObject({ budgets: 0, challenges: 0, sessions: 0 });
  // The last message has not been sent.
  expect(await goneAfter(2)).toEqual({
    access_logs: 0,
    server_errors: 0,
    ledger_checks: 0,
    messages: 1,
  });
  app.ctx.config.daysKept = { logs: 7, messages: 7, notifications: 0 };
  expect(await goneAfter(10_000)).toEqual({});
  app.ctx.config.daysKept.notifications = 365;
  expect(await goneAfter(0)).toEqual({ notifications: 0 });

  expect(() => readSettings({ KEEP_MESSAGES_DAYS: '1' })).toThrow('7 days or more');
});
