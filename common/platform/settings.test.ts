import { expect, test } from 'vitest';
import { parseSetting, showSetting } from './settings.ts';

test.for([
  ['1.95', 195],
  ['1,9', 190],
  [' 2 %', 200],
  ['0', 0],
  ['10', 1000],
  ['10.01', null],
  ['1.955', null],
  ['-1', null],
  ['1e1', null],
  ['', null],
])('the rate "%s" is %s basis points', ([typed, points]) => {
  expect(parseSetting('gateway_basis_points', typed)).toBe(points);
});

test('every rate reads back as it is shown', () => {
  for (let points = 0; points <= 1000; points += 1)
    expect(
      parseSetting('platform_basis_points', showSetting('platform_basis_points', points)),
    ).toBe(points);
});

test('any other number is whole, and within its range', () => {
  expect(
    ['5', '0', '1441', '2.5', 'five'].map((typed) => parseSetting('idle_timeout', typed)),
  ).toEqual([5, null, null, null, null]);
});
