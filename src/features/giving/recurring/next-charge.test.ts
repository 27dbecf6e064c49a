import { expect, test } from 'vitest';
import { openDays, startFor } from './next-charge.ts';

const TODAY = '2027-01-03';
const plan = {
  frequency: 'monthly',
  start_day: '2026-10-10',
  end_day: null,
  next_day: '2027-02-10',
  skipped_days: ['2027-01-10'],
  history: [],
};

test('a new frequency counts from the next charge, and the old one from its own start', () => {
  expect(startFor(plan, 'quarterly', TODAY)).toBe('2027-02-10');
  expect(startFor(plan, 'monthly', TODAY)).toBe('2026-10-10');
});

test('a paused offering counts from the date that resuming would give', () => {
  expect(startFor({ ...plan, next_day: null }, 'yearly', TODAY)).toBe('2027-02-10');
});

test('a date that was paid today is not among the next, by any schedule', () => {
  const paid = { ...plan, history: [{ day: TODAY, outcome: 'success' }] };
  const weekly = { frequency: 'weekly', startDay: TODAY, endDay: null };

  expect(openDays(paid, TODAY, 2, weekly)).toEqual(['2027-01-17', '2027-01-24']);
});
