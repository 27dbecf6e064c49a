import sharp from 'sharp';
import { expect } from 'vitest';
import { formOf, ok, outcome, PDF, photo } from '#server/testing/test-accounts.ts';
import { refusal, test } from '#server/testing/test-church.ts';
import { browserAt } from '#server/testing/test-push.ts';

test('settings refuse what is invalid or overtaken, take effect on gifts and mail, and each provider can be tested', async ({
  app,
  users,
  office,
}) => {
  const admin = await users.signIn('admin');
  const put = (name, values) => admin.put(`admin/settings/${name}`, values);
  const invalid = [
    ['fees', { platform_basis_points: 1001 }],
    ['fees', { gateway_basis_points: 1.95 }],
    ['fees', { name: 'Stray' }],
    ['branding', { name: ' ' }],
    ['branding', { name: 'Two\nlines' }],
    ['security_settings', { idle_timeout: 0 }],
  ];
  for (const [name, values] of invalid)
    expect(await refusal(put(name, values))).toBe(`invalid_request ${Object.keys(values)[0]}`);
  const { version } = await ok(admin.get('admin/settings/fees'));
  const saved = await ok(put('fees', { platform_basis_points: 100, version }));
  expect(await outcome(put('fees', { gateway_basis_points: 0, version }))).toBe('stale_edit');
  expect(await ok(admin.get('admin/settings/fees'))).toEqual({
    gateway_basis_points: 195,
    platform_basis_points: 100,
    version: saved.version,
  });
  expect((await ok(admin.get('admin/providers'))).paystack).toMatchObject({
    mode: 'sandbox',
    last_webhook_at: null,
  });
  await office.paid();
  expect((await app.balances())['platform_fees Tithe']).toBe(50);

  const setLogo = (content) => put('branding/logo', formOf({}, ['logo', 'crest.jpg', content]));
  expect(await refusal(setLogo(PDF))).toBe('invalid_file logo');
  await ok(setLogo(await photo()));
  await ok(put('branding', { name: 'Waters & <Co>' }));
  const { name, logo_url } = (await app.get('installation')).body;
  expect(name).toBe('Waters & <Co>');
  const icon = await sharp(await (await fetch(app.origin + logo_url)).arrayBuffer()).metadata();
  expect(icon).toMatchObject({ format: 'png', width: 64, height: 64 });

  const tryIt = (provider, to?) => admin.post(`admin/providers/${provider}/test`, { to });
  expect(await refusal(tryIt('sms', '12'))).toBe('invalid_phone to');
  expect(await outcome(tryIt('push'))).toBe('no_push_device');
  const browser = browserAt(app, 'desk');
  await ok(admin.put('auth/notifications/push', browser.subscription));
  for (const [provider, to] of [
    ['paystack'],
    ['push'],
    ['sms', '024 000 5555'],
    ['mail', 'ops@example.org'],
  ])
    expect(await ok(tryIt(provider, to)), provider).toEqual({ outcome: 'worked' });
  expect(await users.inbox('+233240005555')).toEqual([
    expect.stringContaining('test from Waters & <Co>'),
  ]);
  expect(app.world.mail.find(({ to }) => to === 'ops@example.org').html).toMatch(
    /brand\/.*small\.png.*Waters &#38; &#60;Co/,
  );
  expect(app.world.pushes).toHaveLength(1);
  const providers = await ok(admin.get('admin/providers'));
  expect(providers).toMatchObject({
    paystack: { last_webhook_at: app.ctx.clock.now().toISOString() },
    sms: { configured: true, sent: 1, failed: 0 },
    push: { own_devices: 1 },
    ussd: {
      code: '*000*77#',
      callback_url: expect.stringMatching(/v2\/webhooks\/ussd\/USSD_SECRET$/),
    },
  });
  expect(JSON.stringify(providers)).not.toContain(app.ctx.config.ussd.secret);

  const { secretKey } = app.world;
  Object.assign(app.world, { secretKey: 'sk_test_rotated', smsKey: 'rotated' });
  const failures = [await ok(tryIt('paystack')), await ok(tryIt('sms', '0240005555'))];
  expect(failures).toMatchObject([
    { outcome: 'failed' },
    { outcome: 'failed', cause: expect.any(String) },
  ]);
  expect(JSON.stringify([providers, failures])).not.toContain(secretKey);

  await ok(put('branding/logo', { remove_logo: true }));
  expect((await app.get('installation')).body.logo_url).toBeUndefined();
  expect(await app.count('uploads')).toBe(0);
});
