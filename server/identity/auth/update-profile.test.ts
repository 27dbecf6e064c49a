import sharp from 'sharp';
import { expect } from 'vitest';
import { MAX_UPLOAD_BYTES } from '#common/platform/uploads.ts';
import {
  formOf,
  MEMBER_EMAIL,
  MEMBER_PHONE,
  ok,
  outcome,
  PASSWORD,
  PDF,
  photo,
  test,
} from '#server/testing/test-accounts.ts';

test('a photo is written again without its metadata, replaced and removed', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const original = await photo();
  expect(original.includes('Hidden Owner')).toBe(true);
  const upload = async (fields) =>
    (await ok(member.put('auth/profile', formOf(fields, ['avatar', 'me.txt', original])))).user;
  const fetchPhoto = ({ avatar_url }) => users.guest.get(avatar_url.replace('/api/v2/', ''));

  const first = await upload({ name: ' Ɛfua <b>Ɔsɛe</b> ', language: 'de' });
  expect(first).toMatchObject({
    name: 'Ɛfua <b>Ɔsɛe</b>',
    language: 'de',
    church: { code: 'GRACE' },
  });
  const { body, headers } = await fetchPhoto(first);
  expect([headers.get('content-type'), headers.get('x-content-type-options')]).toEqual([
    'image/jpeg',
    'nosniff',
  ]);
  expect(await sharp(body).metadata()).toMatchObject({ format: 'jpeg', width: 256, height: 256 });
  expect(body.includes('Hidden Owner')).toBe(false);

  const second = await upload({});
  expect([(await fetchPhoto(first)).status, (await fetchPhoto(second)).status]).toEqual([404, 200]);
  expect((await ok(member.put('auth/profile', { language: 'en' }))).user.avatar_url).toBe(
    second.avatar_url,
  );
  expect(
    (await ok(member.put('auth/profile', { remove_avatar: true }))).user.avatar_url,
  ).toBeNull();
  expect(await app.count('uploads')).toBe(0);
});

test('an upload is judged by its content and capped, and a broken form is refused', async ({
  app,
  users,
}) => {
  const member = await users.signIn('member');
  const good = await photo();
  const as = (content) => ['avatar', 'me.jpg', content];
  for (const [file, code, ...more] of [
    [as('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'), 'invalid_file'],
    [as(PDF), 'invalid_file'],
    [as(''), 'invalid_file'],
    [as(good.subarray(0, 100)), 'invalid_file'],
    [['other', 'me.jpg', good], 'invalid_file'],
    [as(Buffer.concat([good, Buffer.alloc(MAX_UPLOAD_BYTES)])), 'file_too_large'],
    [as(good), 'too_many_files', as(good)],
  ]) {
    expect(await outcome(member.put('auth/profile', formOf({}, file, ...more)))).toBe(code);
  }
  expect(await app.count('uploads')).toBe(0);

  const sendRaw = (type, ...parts) =>
    outcome(
      users
        .bearing(member.access_token, { 'content-type': type })
        .put('auth/profile', Buffer.concat(parts.map((part) => Buffer.from(part)))),
    );
  const type = 'multipart/form-data; boundary=edge';
  const nameless =
    '--edge\r\nContent-Disposition: form-data; name="avatar"\r\nContent-Type: application/octet-stream\r\n\r\n';
  expect(await sendRaw('multipart/form-data', 'nothing')).toBe('malformed_request');
  expect(await sendRaw(type, nameless, good)).toBe('malformed_request');
  expect(await sendRaw(type, nameless, good, '\r\n--edge--\r\n')).toBe('ok');
});

test.for([
  ['phone', MEMBER_PHONE, '+233551234987', 'confirm_phone_token'],
  ['email', MEMBER_EMAIL, 'moved@example.org', 'confirm_account_token'],
])(
  'a new %s needs the password and a code, and the old one is told and stops working',
  async ([field, old, next, tokenName], { users }) => {
    const member = await users.signIn('member');
    const reset = await ok(
      users.guest.post('auth/member/request-password-reset', { username: old }),
    );
    const resetCode = await users.latest(old);
    expect(await outcome(member.put('auth/profile', { [field]: next }))).toBe('wrong_password');
    const sent = await ok(member.put('auth/profile', { [field]: next, password: PASSWORD }));
    expect(sent.user[field]).toBe(old);
    expect(await outcome(users.login(next))).toBe('invalid_credentials');

    expect(
      await ok(
        users.bearing(sent[tokenName]).post(`auth/confirm-${field}`, await users.latest(next)),
      ),
    ).toEqual({ done: true });
    expect([await outcome(users.login(next)), await outcome(users.login(old))]).toEqual([
      'ok',
      'invalid_credentials',
    ]);
    expect((await users.inbox(old)).at(-1)).toContain('new phone number or email address');
    expect(
      await outcome(
        users
          .bearing(reset.password_reset_token)
          .post('auth/check-password-reset-token', resetCode),
      ),
    ).toBe('invalid_token');
  },
);
