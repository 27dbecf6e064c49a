import { expect, test } from 'vitest';
import { readSettings } from '#server/platform/environment.ts';
import { prepareToServe } from './ready-to-serve.ts';

const startWith = (more) =>
  prepareToServe(
    readSettings({
      PUBLIC_URL: 'http://localhost:3000',
      APP_SECRET: 'a'.repeat(32),
      PAYSTACK_SECRET_KEY: 'sk_test_invented',
      ...more,
    }),
  );

test('a server that sends SMS does not start without a sender id', () => {
  expect(() => startWith({ ARKESEL_API_KEY: 'invented' })).toThrow('SMS_SENDER is not set');
  expect(startWith({ ARKESEL_API_KEY: 'invented', SMS_SENDER: 'Grace' }).SMS_SENDER).toBe('Grace');
  expect(() => startWith({})).not.toThrow();
});
