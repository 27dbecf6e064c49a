import { expect, test } from 'vitest';
import { matchesSecondFact } from './second-fact.ts';

const entry = { memberNumber: '007', bornOn: '1990-03-04' };

test.each([
  '007',
  ' 7 ',
  '04-03-1990',
  '4/3/90',
  '4. 3. 1990',
  '04031990',
  '1990-03-04',
  '4th March 1990',
  'Mar 4, 1990',
  '4. März 1990',
  '4 de março de 1990',
])('takes "%s" as a second fact', (typed) => {
  expect(matchesSecondFact(entry, typed)).toBe(true);
});

test.each(['', '0', '70', '04-03', '03-04-1990', '04-03-1991', '4 3 1990 7', '4 May 1990'])(
  'does not take "%s"',
  (typed) => {
    expect(matchesSecondFact(entry, typed)).toBe(false);
  },
);

test('takes a birthday with any year or none where the roll has no year', () => {
  const yearless = { memberNumber: null, bornOn: '--08-17' };
  const typed = ['17-08', '17 Aug', '17/8/1961', '18-08'];
  expect(typed.map((each) => matchesSecondFact(yearless, each))).toEqual([true, true, true, false]);
});

test('takes nothing for an entry with neither fact', () => {
  expect(matchesSecondFact({ memberNumber: null, bornOn: null }, '')).toBe(false);
});
