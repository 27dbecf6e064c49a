import { expect, test } from 'vitest';
import { addDays } from '#common/platform/days.ts';
import {
  formatTitheMonths,
  isTitheMonthAccepted,
  spreadOverMonths,
  titheMonthsOffered,
} from './tithe-months.ts';

test('in January a form offers all of last year and all of this one', () => {
  const offered = titheMonthsOffered('2027-01-31');
  expect([offered[0], offered.at(-1), offered.length]).toEqual(['2026-01', '2027-12', 24]);
});

test('whatever a form offered is still accepted after a year in an outbox', () => {
  const arrival = addDays('2027-01-31', 365);
  const refused = titheMonthsOffered('2027-01-31').filter(
    (month) => !isTitheMonthAccepted(month, arrival),
  );
  expect(refused).toEqual([]);
  expect(isTitheMonthAccepted('2017-01', arrival)).toBe(false);
  expect(isTitheMonthAccepted('2072-01', arrival)).toBe(false);
});

test('odd pesewas go to the earliest months, in whatever order they were named', () => {
  expect(spreadOverMonths(10_001, ['2027-01', '2026-11', '2026-12'])).toEqual([
    { month: '2026-11', amountMinor: 3334 },
    { month: '2026-12', amountMinor: 3334 },
    { month: '2027-01', amountMinor: 3333 },
  ]);
});

test.each([
  [['2026-12', '2026-11'], 'en', 'November–December 2026'],
  [['2026-03', '2026-12', '2027-01'], 'en', 'March 2026, December 2026–January 2027'],
  [['2026-10', '2026-11', '2026-12'], 'de', 'Oktober–Dezember 2026'],
  [undefined, 'en', ''],
])('%j reads in %s as "%s"', (months, language, text) => {
  expect(formatTitheMonths(months, language)).toBe(text);
});
