import { expect, test } from 'vitest';
import { dayIn, formatDay, formatInstant } from './days.ts';

const halfHourToMidnight = new Date('2026-12-31T23:30:00Z');

test('one instant falls in different years in Accra and Berlin', () => {
  expect(dayIn(halfHourToMidnight, 'Africa/Accra')).toBe('2026-12-31');
  expect(dayIn(halfHourToMidnight, 'Europe/Berlin')).toBe('2027-01-01');
});

test('days and instants are shown day first', () => {
  expect(formatDay('2026-07-26')).toBe('26-07-2026');
  expect(formatInstant(halfHourToMidnight, 'Europe/Berlin')).toBe('01-01-2027 12:30:00 AM');
});
