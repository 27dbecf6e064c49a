import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { MEMBER_EMAIL, MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { test as base } from '#server/testing/test-admins.ts';

const email = 'new.address@example.org';
const FULL = { roles: ['full_admin'] };

/** Adds `asked`: the admin has asked to give the member a new address. */
const test = base.extend({
  asked: async ({ as }, use) => {
    const { id } = await as('member');
    const path = `admin/users/${id}`;
    const { contact_change } = await ok((await as('admin')).put(`${path}/update`, { email }));
    await use({ path, change: contact_change });
  },
});

test("one admin's change of a contact waits three days, and its owner is told everywhere at once", async ({
  app,
  users,
  asked,
}) => {
  expect(await outcome(users.login(email))).toBe('invalid_credentials');
  expect(asked.change).toMatchObject({ email, can_confirm: false });
  for (const to of [MEMBER_EMAIL, MEMBER_PHONE])
    expect(await users.inbox(to)).toEqual([expect.stringContaining('within 3 days')]);
  app.pass(3 * DAY_MS - 1);
  await app.sweep();
  expect(await outcome(users.login(email))).toBe('invalid_credentials');
  app.pass(1);
  await app.sweep();
  expect([await outcome(users.login(email)), await outcome(users.login(MEMBER_EMAIL))]).toEqual([
    'ok',
    'invalid_credentials',
  ]);
});

test('the owner sees the change, and stops it', async ({ app, users, as, asked }) => {
  const member = await as('member');
  expect((await ok(member.get('auth/contact-change'))).contact_change).toEqual({
    email,
    due_at: asked.change.due_at,
  });
  await ok(member.send('DELETE', 'auth/contact-change'));
  app.pass(3 * DAY_MS);
  await app.sweep();
  expect(await outcome(users.login(MEMBER_EMAIL))).toBe('ok');
});

test('a second admin makes it hold at once, but not the first, nor one who was just added, nor for a change that they did not see', async ({
  app,
  users,
  as,
  asked,
}) => {
  const confirm = (by, { due_at }) =>
    outcome(by.post(`${asked.path}/contact-change/confirm`, { due_at }));
  expect([
    await confirm(await as('admin'), asked.change),
    await confirm(await as('second', FULL), asked.change),
  ]).toEqual(['second_admin_needed', 'second_admin_needed']);
  app.pass(3 * DAY_MS);
  const { contact_change } = await ok(
    (await as('admin')).put(`${asked.path}/update`, { email: 'other@example.org' }),
  );
  const second = await as('second');
  expect([await confirm(second, asked.change), await confirm(second, contact_change)]).toEqual([
    'stale_edit',
    'ok',
  ]);
  expect(await outcome(users.login('other@example.org'))).toBe('ok');
});

test('a change lapses with the rights of the admin who asked for it', async ({
  app,
  users,
  as,
  asked,
}) => {
  await ok((await as('second', FULL)).post(`admin/admins/${(await as('admin')).id}/deactivate`));
  app.pass(3 * DAY_MS);
  await app.sweep();
  expect(await outcome(users.login(MEMBER_EMAIL))).toBe('ok');
  expect((await ok((await as('second')).get(asked.path))).contact_change).toBeNull();
});

test("an admin cannot redirect an invitation to a church's role that they could not hold", async ({
  as,
}) => {
  const { _id } = await ok(
    (await as('grace')).post('church/users', {
      name: 'Paul',
      email: 'paul@example.org',
      role: 'treasurer',
    }),
  );
  const clerk = await as('clerk', { roles: ['account_manager'] });
  expect(await outcome(clerk.put(`admin/users/${_id}/update`, { email }))).toBe('could_take_over');
});
