import { expect, test } from 'vitest';
import { maskCodePhone, maskEmail, maskPhone } from './masks.ts';
import { formatPhone, parseGhanaMobile, parsePhone, suggestNetwork } from './phone.ts';

test.each([
  '0551234987',
  '055 123 4987',
  '055-123-4987',
  '551234987',
  '233551234987',
  '+233 55 123 4987',
  '+233 (0) 55 123 4987',
  '00233551234987',
  '\u202A+233 55 123 4987\u202C',
])('%j is one Ghanaian number', (typed) => {
  expect(parseGhanaMobile(typed)).toBe('+233551234987');
});

test.each(['', '055123498', '05512349876', '0302123456', '+4915123456789', '055123498x'])(
  '%j is not a Ghanaian mobile number',
  (typed) => {
    expect(parseGhanaMobile(typed)).toBeNull();
  },
);

test('a number abroad needs its country code', () => {
  expect(parsePhone('+49 151 2345 6789')).toBe('+4915123456789');
  expect(parsePhone('0044 7400 123456')).toBe('+447400123456');
  expect(parsePhone('0151 2345 6789')).toBeNull();
  expect(parsePhone('+23355123')).toBeNull();
});

test.each([
  ['024', 'mtn'],
  ['+233 59', 'mtn'],
  ['0201234567', 'telecel'],
  ['057 000', 'at'],
  ['023', null],
  ['0', null],
])('the network suggested for %s is %s', (typed, network) => {
  expect(suggestNetwork(typed)).toBe(network);
});

test('numbers and addresses are shown grouped or masked', () => {
  expect(formatPhone('+233551234987')).toBe('055 123 4987');
  expect(maskPhone('+233551234987')).toBe('••• 4987');
  expect(maskCodePhone('+233551234987')).toBe('055 ••• 987');
  expect(maskEmail('abena@example.org')).toBe('abe•••@exam•••');
});
