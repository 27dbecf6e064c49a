import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '#common/platform/days.ts';
import { closingDay, ruledMonths, weeksOf } from './months.ts';
import { parsePercent, shareOut } from './shares.ts';

const shares = (assembly, district, area, hq) => ({
  assembly_basis_points: assembly,
  district_basis_points: district,
  area_basis_points: area,
  hq_basis_points: hq,
});

test('shares add up to the amount, and a correction undoes them exactly', () => {
  const cuts = fc.array(fc.integer({ min: 0, max: 10_000 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2 ** 45 }), cuts, (minor, at) => {
      const [a, b, c] = at.toSorted((x, y) => x - y);
      const rule = shares(a, b - a, c - b, 10_000 - c);
      const parts = Object.values(shareOut(minor, rule));
      expect(parts.reduce((all, part) => all + part)).toBe(minor);
      expect(Object.values(shareOut(0 - minor, rule))).toEqual(parts.map((part) => 0 - part));
    }),
  );
});

test('a percentage is read with a point or a comma, and nothing else is guessed', () => {
  expect(['40', '12,5', '33.33 %', '', '.5', '100'].map(parsePercent)).toEqual([
    4000, 1250, 3333, 0, 50, 10_000,
  ]);
  expect(['100.01', '-5', '33.333', '1e1', '4 0'].map(parsePercent)).toEqual(Array(5).fill(null));
});

test('every day is in one month and one week, however the closing day changes', () => {
  expect(
    ['2026-10', '2027-01', '2027-02'].map((month) => closingDay(month, 'first_sunday')),
  ).toEqual(['2026-11-01', '2027-02-07', '2027-03-07']);
  const rules = [
    { fromMonth: '2027-01', toMonth: '2027-03', closing: 'month_end' },
    { fromMonth: '2027-04', toMonth: '2028-01', closing: 'first_sunday' },
    { fromMonth: '2028-02', toMonth: null, closing: 'month_end' },
  ] as const;
  const months = ruledMonths(rules, '2028-03-01');
  expect(months.at(-2)).toMatchObject({ from: '2028-02-07', to: '2028-02-29' });
  const weeks = months.flatMap(weeksOf);
  expect([...weeks.map(({ from }) => from), '2028-04-01']).toEqual([
    '2027-01-01',
    ...weeks.map(({ to }) => addDays(to, 1)),
  ]);
  expect(ruledMonths(rules, '2027-06-06').at(-1).month).toBe('2027-05');
});
