import { expect, test } from 'vitest';
import { addressKey } from './address-key.ts';

const keyOf = (address) => addressKey({ appSecret: 'secret' }, address);

test.for([
  ['203.0.113.9', '::ffff:203.0.113.9', true],
  ['::ffff:203.0.113.9', '::ffff:203.0.113.10', false],
  ['2001:db8::1', '2001:0DB8:0:0:ffff::2', true],
  ['2001:db8::1', '2001:db8:0:1::1', false],
  ['command line', '', false],
])('%j and %j share their limits: %s', ([one, other, shared]) => {
  expect(keyOf(one) === keyOf(other)).toBe(shared);
});
