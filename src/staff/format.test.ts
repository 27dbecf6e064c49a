import { expect, test } from 'vitest';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { joinMinusSign } from './format.ts';

test('a minus is joined to its amount, and other amounts are left alone', () => {
  expect(joinMinusSign(formatMoney(-1000, 'GHS'))).toBe('-\u2060GH₵\u00A010.00');
  expect(joinMinusSign(formatMoney(1000, 'GHS'))).toBe('GH₵\u00A010.00');
});
