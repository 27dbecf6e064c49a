import { expect } from 'vitest';
import { formOf, ok, outcome, PASSWORD, PDF, photo, test } from '#server/testing/test-accounts.ts';

const [OLD_EMAIL, EMAIL] = ['ama.before@example.org', 'ama@example.org'];
const [PHONE, OWN_WALLET, GUEST_WALLET] = ['+233245551000', '+233245552000', '+233245553000'];
const from = (phone) => ({ kind: 'mobile_money', phone });

/** Leaves a trace of one person in every table that can hold one. */
async function liveALittle(app, users) {
  const form = formOf(users.registration({ email: OLD_EMAIL, phone: PHONE }), [
    'avatar',
    'me.jpg',
    await photo(),
  ]);
  const { confirm_account_token } = await ok(users.guest.post('auth/register', form));
  const ama = users.sessionOf(
    await ok(
      users
        .bearing(confirm_account_token)
        .post('auth/confirm-email', await users.latest(OLD_EMAIL)),
    ),
  );
  await ok(ama.post('auth/request-phone-verification'));
  await ok(ama.put('auth/profile', { email: EMAIL, password: PASSWORD }));
  await ok(
    users
      .bearing((await users.latest(EMAIL)).link)
      .post('auth/confirm-email', { password: PASSWORD }),
  );

  const asGuest = app.gift({
    method: from(GUEST_WALLET),
    giver: { name: 'Ama Guest', member_number: 'ZZ-77' },
  });
  await app.act(await app.give(asGuest), 'approve');
  await ok(ama.post('member/gifts/claim', { gift_ids: [asGuest.gift_id] }));
  await app.act(
    await ok(
      ama.post('give/initialize', app.gift({ method: from(OWN_WALLET), note: 'For my mother' })),
    ),
    'approve',
  );
  await ok(
    ama.post(
      'auth/support-tickets',
      formOf({ subject: 'My trouble', message: 'In confidence' }, ['attachments', 'a.pdf', PDF]),
    ),
  );
  await ok(ama.post('auth/logs', { route: '/visited-page', comment: 'Member Give' }));
  await app.sweep();
  return ama;
}
const TRACES = [
  'Ama Serwaa',
  EMAIL,
  PHONE,
  OWN_WALLET,
  GUEST_WALLET,
  'For my mother',
  'In confidence',
  '/visited-page',
];

test('the export holds what is kept about the account, and no secret or other person', async ({
  app,
  users,
}) => {
  const ama = await liveALittle(app, users);
  const data = await ok(ama.get('auth/account/export'));
  const text = JSON.stringify(data);
  expect(TRACES.filter((trace) => !text.includes(trace))).toEqual([]);
  expect(text).not.toMatch(/argon2|hash/i);
  expect(data).toMatchObject({
    consent: { privacy_notice_version: 1 },
    gifts: [{ status: 'success' }, { status: 'success' }],
  });

  await app.act(
    await app.give(app.gift({ method: from(OWN_WALLET), giver: { member_number: '101' } })),
    'approve',
  );
  const { gifts } = await ok((await users.signIn('member')).get('auth/account/export'));
  expect(gifts).toMatchObject([{ wallets: [], receipt_to: [] }]);
});

test('closing an account leaves nothing of the person, and the books keep the amounts', async ({
  app,
  users,
}) => {
  const ama = await liveALittle(app, users);
  const prompted = await ok(ama.post('give/initialize', app.gift({ method: from(OWN_WALLET) })));
  const books = await app.balances();
  expect(await outcome(ama.post('auth/account/close', { password: 'wrong' }))).toBe(
    'wrong_password',
  );
  await ok(ama.post('auth/account/close', { password: PASSWORD }));

  const traces = [...TRACES, OLD_EMAIL, 'Ama Guest', 'ZZ-77', 'My trouble'];
  expect(await users.stored(...traces)).toEqual([]);
  expect(await app.count('uploads')).toBe(0);
  expect(await app.balances()).toEqual(books);
  expect(await outcome(ama.post('auth/check'))).toBe('invalid_token');
  expect(await outcome(users.login(EMAIL))).toBe('invalid_credentials');

  // A prompt that is out cannot be recalled, and its money still counts.
  expect(await app.statusOf(prompted)).toBe('cancelled');
  await app.act(prompted, 'approve');
  await app.sweep();
  expect(await app.statusOf(prompted)).toBe('success');
  expect(await users.stored(...traces)).toEqual([]);

  await ok(users.guest.post('auth/register', users.registration({ email: EMAIL })));
  expect(
    await outcome(
      users
        .bearing((await users.latest(EMAIL)).link)
        .post('auth/confirm-email', { password: PASSWORD }),
    ),
  ).toBe('ok');
});

test("a closed member stays on the church's roll, and a gift in their name can still be paid", async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const { reference } = await app.give(
    app.gift({ giver_present: false, giver: { member_number: '101' } }),
  );
  await ok(member.post('auth/account/close', { password: PASSWORD }));

  expect(
    await app.count(`roll_entries r join people p on p.id = r.person_id where p.name is null`),
  ).toBe(0);
  expect((await ok(app.byLink({ reference }, 'pay', {}))).next_step).toBe('approve_prompt');
});

test('the last administrator of the platform or of a church cannot leave', async ({ users }) => {
  const close = (client) => outcome(client.post('auth/account/close', { password: PASSWORD }));
  const admin = await users.signIn('admin');
  expect([await close(admin), await close(await users.signIn('grace'))]).toEqual([
    'last_administrator',
    'last_administrator',
  ]);
  expect(await close(await users.signIn('declined'))).toBe('ok');
  await users.addAdmin(admin, 'successor', ['full_admin']);
  expect(await close(admin)).toBe('ok');
});
