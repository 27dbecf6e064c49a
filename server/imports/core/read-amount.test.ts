import { expect, test } from 'vitest';
import { amountStyle, readAmount } from './read-amount.ts';

function read(cell, currency, shown = '', chosen?) {
  const amount = readAmount(cell, amountStyle(currency, new Set(shown), chosen));
  return typeof amount === 'number' ? amount : amount.cause;
}

test.for([
  ['1,250.50', 'GHS', 125050],
  ['1.250,50 €', 'EUR', 125050],
  ['1 250,5', 'EUR', 125050],
  ['1’250.50', 'CHF', 125050],
  ['1,25,000.00', 'INR', 12500000],
  ['GH¢ 20', 'GHS', 2000],
  ['Ksh.50', 'KES', 5000],
  ['50/=', 'KES', 5000],
  ['20,-', 'EUR', 2000],
  ['-$1.72', 'CAD', -172],
  ['(15.00)', 'USD', -1500],
  ['15.00-', 'ZAR', -1500],
  ['−15,00', 'EUR', -1500],
  ['15.00 DR', 'GHS', -1500],
  ['15.00Cr', 'GHS', 1500],
  ['15,00 S', 'EUR', -1500],
  ['15.00 GHS', 'GHS', 1500],
  ['20.499999999999886', 'GHS', 2050],
  ['1.2550E+02', 'GHS', 12550],
  ['5.000', 'XOF', 5000],
  ['5000.00', 'UGX', 5000],
  ['12.50', 'KWD', 12500],
  ['0.125', 'IQD', 125],
  ['2500.75', 'HUF', 250075],
  ['1.25E+03', 'GHS', 'rounded'],
  ['10.50', 'JPY', 'too_precise'],
  ['1250.505', 'GHS', 'too_precise'],
  ['€20.00', 'GHS', 'other_currency'],
  ['$20.00', 'EUR', 'other_currency'],
  ['USD 20', 'CAD', 'other_currency'],
  ['about 20', 'GHS', 'bad_amount'],
  ['20k', 'GHS', 'bad_amount'],
  ['20+30', 'GHS', 'bad_amount'],
  ['20 30', 'GHS', 'bad_amount'],
  ['1,2,3', 'GHS', 'bad_amount'],
  ['9'.repeat(20), 'GHS', 'bad_amount'],
])('%s in %s is %s', ([cell, currency, wanted]) => expect(read(cell, currency)).toBe(wanted));

test('1.500 is read only as the file’s other amounts or its uploader say', () => {
  expect(read('1.500', 'EUR')).toBe('ambiguous_amount');
  expect(read('1.500', 'EUR', ',')).toBe(150000);
  expect(read('1.500', 'EUR', '.,')).toBe('ambiguous_amount');
  expect(read('1,500', 'EUR', ',')).toBe('ambiguous_amount');
  expect(read('1,500', 'EUR', '', 'comma')).toBe(150);
  expect(read('1,500', 'EUR', ',', 'point')).toBe(150000);
  expect(read('1.500', 'KWD')).toBe('ambiguous_amount');
  expect(read('1.500', 'KWD', '.')).toBe(1500);
});
