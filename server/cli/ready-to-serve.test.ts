import { expect, test } from 'vitest';
import { createConfig } from '#server/platform/configure.ts';
import { readSettings } from '#server/platform/environment.ts';
import { prepareToServe } from './ready-to-serve.ts';

const NEEDED = {
  PUBLIC_URL: 'https://give.example.org',
  TRUSTED_PROXIES: 'none',
  APP_SECRET: 'a'.repeat(32),
  PAYSTACK_SECRET_KEY: 'sk_test_invented',
};
const secret = 'b'.repeat(16);
const ussdWith = (USSD_CODE?, USSD_SECRET?) =>
  createConfig(prepareToServe(readSettings({ ...NEEDED, USSD_CODE, USSD_SECRET }))).ussd;

test('USSD needs both its code and a long secret, and a code may have lost its # to .env', () => {
  expect(ussdWith()).toBeNull();
  expect(ussdWith('off', secret)).toBeNull();
  expect(ussdWith('*920*55#', secret)).toEqual({ code: '*920*55#', secret });
  expect(ussdWith('*920*55', secret)).toEqual({ code: '*920*55#', secret });

  expect(() => ussdWith('*920*55#')).toThrow('USSD_SECRET is not set');
  expect(() => ussdWith('*920*55#', 'short')).toThrow('USSD_SECRET is too short');
  expect(() => ussdWith('*920*55#', `${secret}/`)).toThrow('USSD_SECRET: must be');
  expect(() => ussdWith(undefined, secret)).toThrow('USSD_CODE is not set');
  expect(() => ussdWith('920', secret)).toThrow('USSD_CODE: must look like');
});

test('an https address needs its proxy named, or a word that there is none', () => {
  const proxiesWith = (more) =>
    createConfig(prepareToServe(readSettings({ ...NEEDED, TRUSTED_PROXIES: '', ...more })))
      .trustedProxies;
  expect(() => proxiesWith({})).toThrow(/TRUSTED_PROXIES is not set.*"loopback".*"none"/);
  expect(proxiesWith({ TRUSTED_PROXIES: 'loopback' })).toEqual(['loopback']);
  expect(proxiesWith({ TRUSTED_PROXIES: 'none' })).toEqual([]);
  expect(proxiesWith({ PUBLIC_URL: 'http://localhost:3000' })).toEqual([]);
  expect(() => proxiesWith({ TRUSTED_PROXIES: 'none,loopback' })).toThrow('TRUSTED_PROXIES: must');
});
