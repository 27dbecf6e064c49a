import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, PASSWORD } from '#server/testing/test-accounts.ts';
import { refusal, test } from '#server/testing/test-church.ts';

test('every church has a number of its own, which its poster shows where it can be dialled', async ({
  app,
  office,
}) => {
  const numbers = (await app.rows('select number from churches order by 1')).map(
    (row) => row.number,
  );
  expect(numbers).toEqual(numbers.map((_, index) => 101 + index));

  const poster = async () =>
    JSON.stringify(await readPdf(await ok(office.as('grace').get('church/poster'))));
  expect(await poster()).toMatch(/Our church number is 104.*\*000\*77\*104#/);
  await app.rows("update churches set currency = 'USD' where code = 'GRACE'");
  expect(await poster()).not.toContain('*000');
});

test("a church's wallet takes its manager's password, is public, and is told to its other users", async ({
  app,
  office,
}) => {
  const wallet = { number: '+233 24 000 1234', holder: 'Grace Assembly', reference: 'GA' };
  const set = (role, changes = {}) =>
    refusal(office.as(role).put('church/wallet', { wallet, password: PASSWORD, ...changes }));
  const shown = async () => (await app.get('church/verify/GRACE')).body.wallet;

  expect(await set('counter')).toBe('forbidden');
  expect(await set('bethel', { church_id: office.ids.GRACE })).toBe('church_not_found church_id');
  expect(await set('grace', { password: 'Another#2026' })).toBe('wrong_password password');
  expect(await set('grace', { wallet: { ...wallet, number: '024 000' } })).toBe(
    'invalid_phone wallet.number',
  );
  expect(await shown()).toBeNull();

  expect([await set('grace'), await set('grace')]).toEqual(['ok', 'ok']);
  expect(await shown()).toEqual({ ...wallet, number: '0240001234' });
  expect(await office.as('counter').notices('wallet_changed')).toHaveLength(1);
  expect(await app.count("audit_entries where after->>'wallet' like '%1234'")).toBe(1);
  await set('grace', { wallet: null });
  expect(await shown()).toBeNull();
});
