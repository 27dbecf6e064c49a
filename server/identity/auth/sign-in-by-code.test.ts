import { expect } from 'vitest';
import { measureSms } from '#common/messaging/sms.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import {
  MEMBER_PHONE,
  NEW_PASSWORD,
  ok,
  otherCode,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import { NEW_PHONE, OWN_PHONE, test } from '#server/testing/test-codes.ts';

const phone = '+233551230001';
const numbered = (index) => `+23355124${String(index).padStart(4, '0')}`;
const ESI = { name: 'Esi Quaye', member_number: '211', born_on: '1990-03-24', phone };

test('a guest gives, enters a code and her name, and has her gift at that church a week later', async ({
  app,
  users,
  codes,
}) => {
  const gift = app.gift({ method: { kind: 'mobile_money', phone, network: 'mtn' } });
  await app.act(await app.give(gift), 'approve');
  const esi = await codes.signIn(phone, {
    name: 'Esi Quaye',
    church_id: app.grace._id,
    consent: true,
  });
  expect(esi.user).toMatchObject({
    name: 'Esi Quaye',
    church: { code: 'GRACE' },
    confirms_with: null,
  });
  expect(esi.session).toEqual({ _id: expect.any(String), keep_signed_in: true });
  await ok(esi.post('member/gifts/claim', { gift_ids: [gift.gift_id] }));

  app.pass(8 * DAY_MS);
  await app.sweep();
  const { access_token } = await ok(
    users.guest.post('auth/refresh', { refresh_token: esi.refresh_token }),
  );
  expect((await ok(users.bearing(access_token).get('member/transactions'))).total).toBe(1);
  expect(await app.count(`accounts where phone = '${phone}' and consented_at is not null`)).toBe(1);
});

test('a code alone answers as a password does, and a new account takes its name next', async ({
  users,
  codes,
}) => {
  const byPassword = await ok(users.login(MEMBER_PHONE));
  for (const number of [MEMBER_PHONE, phone])
    expect(Object.keys(await ok(codes.enter(number)))).toEqual(Object.keys(byPassword));
  const fresh = await codes.signIn(numbered(1));
  expect(fresh.user.name).toBe('');
  expect((await ok(fresh.put('auth/profile', { name: 'Yaw' }))).user.name).toBe('Yaw');
});

test('asking is the same for any number, and the SMS fits one page and names the site last', async ({
  app,
  users,
  codes,
}) => {
  const { hostname } = new URL(app.ctx.config.publicUrl);
  const said = [];
  for (const number of [MEMBER_PHONE, phone]) {
    const answer = await ok(codes.request(number));
    said.push([
      Object.keys(answer),
      (await users.inbox(number)).map((sms) => sms.replaceAll(/\d{6}/g, 'N')),
    ]);
  }
  expect(said[0]).toEqual(said[1]);
  for (const language of LANGUAGES) {
    await ok(users.guest.post('auth/code/request', { phone, language }));
    const sms = (await users.inbox(phone)).at(-1);
    expect(sms.split('\n').at(-1)).toBe(`@${hostname} #${sms.slice(0, 6)}`);
    expect(measureSms(sms.replace(hostname, 'giving.a-denomination.example.org')).pages).toBe(1);
  }
});

test('a code works once, for ten minutes and five tries, and only with its own token', async ({
  app,
  users,
  codes,
}) => {
  async function ask(number = phone) {
    const { token } = await ok(codes.request(number));
    const { code } = await users.latest(number);
    return {
      code,
      enter: (typed = code) =>
        outcome(users.bearing(token).post('auth/code/confirm', { code: typed })),
    };
  }
  const guessed = await ask();
  for (let tries = 0; tries < 5; tries += 1)
    expect(await guessed.enter(otherCode(guessed.code))).toBe('wrong_code');
  expect(await guessed.enter()).toBe('code_spent');
  const late = await ask();
  app.pass(10 * MINUTE_MS);
  expect(await late.enter()).toBe('wrong_code');
  const used = await ask();
  expect(
    (await Promise.all([used.enter(), used.enter()])).toSorted((a, b) => a.localeCompare(b)),
  ).toEqual(['invalid_token', 'ok']);

  const both = [await ask(numbered(1)), await ask(numbered(1))];
  expect(await Promise.all(both.map(({ enter }) => enter()))).toEqual(['ok', 'ok']);
  expect(await app.count(`accounts where phone = '${numbered(1)}'`)).toBe(1);
});

test('codes are limited by number, whether or not they are used', async ({ app, codes }) => {
  for (let sent = 0; sent < 5; sent += 1) await ok(codes.request(phone));
  expect(await outcome(codes.request('055 123 0001'))).toBe('too_many_tries');
  app.pass(HOUR_MS);
  for (let sent = 5; sent < 20; sent += 1) await ok(codes.enter(phone));
  expect(await outcome(codes.request(phone))).toBe('too_many_tries');
});

test('codes are limited by address, and by the budget of the installation', async ({
  app,
  users,
  codes,
}) => {
  await ok(codes.request(numbered(0)));
  await app.rows("update budgets set used = used + 395 where key like 'sign-in-codes-from:%'");
  for (const index of [1, 2, 3, 4]) await ok(codes.request(numbered(index)));
  expect(await outcome(codes.request(phone))).toBe('too_many_tries');

  app.ctx.config.accountSmsPerDay = 3;
  await users.inbox(phone);
  expect(app.world.sms).toHaveLength(3);
  await app.rows("delete from budgets where key like 'sign-in-codes-from:%'");
  expect(await outcome(codes.request(phone))).toBe('too_many_tries');
  app.pass(DAY_MS);
  await ok(codes.enter(phone));
});

test('codes go only to mobile numbers, in countries that have a church or are listed', async ({
  app,
  codes,
}) => {
  const [german, latvian] = ['+4915123456789', '+37121234567'];
  const ask = (...numbers) => Promise.all(numbers.map((each) => outcome(codes.request(each))));
  expect(await ask('024 12', '+233302501350', latvian)).toEqual([
    'invalid_phone',
    'invalid_phone',
    'country_not_served',
  ]);
  await app.rows("update churches set time_zone = 'Europe/Berlin' where code = 'BETHEL'");
  expect(await ask(german)).toEqual(['ok']);
  app.ctx.config.signInCountries = ['LV'];
  expect(await ask(latvian, german)).toEqual(['ok', 'country_not_served']);
});

test('admins can turn codes off, close sign-ups and shut an account out', async ({
  users,
  codes,
}) => {
  const admin = await users.signIn('admin');
  await ok(admin.put('admin/settings/general_settings', { allow_sign_ups: false }));
  expect(await outcome(codes.enter(phone))).toBe('sign_ups_closed');
  const { id } = await codes.signIn(MEMBER_PHONE);
  await ok(admin.post(`admin/users/${id}/deactivate`, {}));
  expect(await outcome(codes.enter(MEMBER_PHONE))).toBe('account_deactivated');

  const { token } = await ok(codes.request(phone));
  const { code } = await users.latest(phone);
  await ok(admin.put('admin/settings/security_settings', { allow_code_sign_in: false }));
  expect(await outcome(codes.request(phone))).toBe('code_sign_in_off');
  expect(await outcome(users.bearing(token).post('auth/code/confirm', { code }))).toBe(
    'code_sign_in_off',
  );
});

test('a number that an account never confirmed opens it only on a device that it knows', async ({
  app,
  users,
  roll,
  codes,
}) => {
  const { _id } = await roll.register('esi', { device_secret: OWN_PHONE });
  const claim = (number) => app.rows(`update accounts set phone = '${number}' where id = '${_id}'`);
  await claim(numbered(1));
  expect((await codes.signIn(numbered(1), { device_secret: NEW_PHONE })).id).not.toBe(_id);
  await claim(phone);
  expect((await codes.signIn(phone, { device_secret: OWN_PHONE })).id).toBe(_id);
  expect((await users.signIn('esi')).user.meta.phone_verified).toBe(true);
});

test('with no password and no second fact, she manages her account from her own phone', async ({
  app,
  users,
  codes,
}) => {
  const admin = await users.signIn('admin');
  await ok(admin.put('admin/settings/security_settings', { password_expiry_days: 1 }));
  const { id } = await codes.signIn(phone, { name: 'Esi', device_secret: OWN_PHONE });
  expect(await ok(admin.get(`admin/users/${id}`))).toMatchObject({ invited: false });
  await ok(admin.post(`admin/users/${id}/deactivate`, {}));
  await ok(admin.post(`admin/users/${id}/approve`, {}));
  expect((await ok(codes.enter(phone))).session.locked).toEqual({ opens_with: [] });
  expect(await outcome(users.login(phone, PASSWORD))).toBe('invalid_credentials');

  app.pass(2 * DAY_MS);
  const again = await codes.signIn(phone, { device_secret: OWN_PHONE });
  expect(again.user).toMatchObject({ _id: id, password_expired: false });
  expect(await outcome(again.post('auth/mfa/enroll', { method: 'sms' }))).toBe('password_needed');
  await ok(again.post('auth/mfa/enroll', { method: 'app' }));
  await ok(again.put('auth/profile', { email: 'esi@example.org' }));
  await ok(again.post('auth/password/change', { password: NEW_PASSWORD }));
  expect((await ok(users.login(phone, NEW_PASSWORD))).user.confirms_with).toBe('password');
  expect(await outcome(again.post('auth/account/close', {}))).toBe('wrong_password');
});

test('with no password, her second fact stands in for it, and closing leaves no trace of her number', async ({
  app,
  users,
  roll,
  codes,
}) => {
  const entry = await roll.add({ ...ESI, phone: undefined });
  const esi = await codes.signIn(phone, { name: 'Esi', church_id: app.grace._id });
  await ok(roll.link(esi.user, entry));
  const changes = [
    (more) => esi.put('auth/profile', { phone: numbered(1), ...more }),
    (more) => esi.post('auth/mfa/enroll', { method: 'app', ...more }),
    (more) => esi.post('auth/account/close', more),
  ];
  for (const change of changes) {
    expect([await outcome(change({})), await outcome(change({ fact: '212' }))]).toEqual([
      'wrong_fact',
      'wrong_fact',
    ]);
    await ok(change({ fact: '24-03-1990' }));
  }
  expect(await users.stored(phone)).toEqual([]);
});

test('a member who is given a role must choose a password before using it', async ({
  app,
  users,
  roll,
  codes,
}) => {
  const esi = await codes.signIn(phone, { name: 'Esi', church_id: app.grace._id });
  await ok(roll.grace.post('church/users', { name: 'Esi', phone, role: 'viewer' }));
  await ok(users.bearing((await users.latest(phone)).link).post('auth/invitation/accept', {}));
  expect(await outcome(esi.get('church/transactions'))).toBe('password_expired');
  await ok(esi.post('auth/password/change', { password: NEW_PASSWORD }));
  await ok(esi.get('church/transactions'));
});
