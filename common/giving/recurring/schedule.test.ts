import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FREQUENCIES } from './plans.ts';
import { fallsOn, faultOf, nextDays } from './schedule.ts';

const seeded = { seed: 2026, numRuns: 200 };
const SPAN = 3700;
/** Ten years of days, with three leap days among them. */
const CALENDAR = Array.from({ length: SPAN }, (_, index) => new Date(Date.UTC(2024, 0, 1 + index)));
const dayAt = (index) => CALENDAR[index].toISOString().slice(0, 10);
const endsMonth = (index) => new Date(Date.UTC(2024, 0, 2 + index)).getUTCDate() === 1;

/** Judges one day by looking at the calendar, with none of the schedule's arithmetic. */
function isDue({ frequency, start, end }, index) {
  if (index < start || (end !== null && index > end)) return false;
  const days = { weekly: 7, fortnightly: 14 }[frequency];
  if (days) return (index - start) % days === 0;
  const [first, day] = [CALENDAR[start], CALENDAR[index]];
  const months = { monthly: 1, quarterly: 3, yearly: 12 }[frequency];
  if ((day.getUTCMonth() - first.getUTCMonth()) % months !== 0) return false;
  const [wanted, date] = [first.getUTCDate(), day.getUTCDate()];
  return date === wanted || (date < wanted && endsMonth(index));
}

const anyDay = fc.nat(SPAN - 1);
const lateInMonth = fc.constantFrom(
  ...CALENDAR.slice(0, 500).flatMap((day, index) => (day.getUTCDate() > 28 ? index : [])),
);
const terms = fc.record({
  frequency: fc.constantFrom(...FREQUENCIES),
  start: fc.oneof(fc.nat(800), lateInMonth),
  end: fc.option(anyDay, { freq: 2 }),
});
const scheduleOf = ({ frequency, start, end }) => ({
  frequency,
  startDay: dayAt(start),
  endDay: end === null ? null : dayAt(end),
});

test('from any day on, the dates are those found by walking the calendar', () => {
  fc.assert(
    fc.property(terms, anyDay, (asked, from) => {
      const walked = CALENDAR.flatMap((_, index) =>
        index >= from && isDue(asked, index) ? dayAt(index) : [],
      );
      const listed = nextDays(scheduleOf(asked), dayAt(from), walked.length + 1);
      expect(listed.filter((day) => day <= dayAt(SPAN - 1))).toEqual(walked);
    }),
    seeded,
  );
});

test('a schedule falls on a day only if the calendar says so', () => {
  fc.assert(
    fc.property(terms, fc.nat(SPAN - 40), (asked, from) => {
      const days = Array.from({ length: 32 }, (_, offset) => from + offset);
      expect(days.filter((index) => fallsOn(scheduleOf(asked), dayAt(index)))).toEqual(
        days.filter((index) => isDue(asked, index)),
      );
    }),
    seeded,
  );
});

test.for([
  ['2027-01-02', null, 'start_in_past'],
  ['2027-01-03', '2027-01-03', undefined],
  ['2029-01-03', null, undefined],
  ['2029-01-04', null, 'start_too_far'],
  ['2027-02-01', '2027-01-31', 'end_before_start'],
])('on 2027-01-03, a schedule from %s to %s has the fault %s', ([startDay, endDay, fault]) => {
  expect(faultOf({ frequency: 'weekly', startDay, endDay }, '2027-01-03')).toBe(fault);
});
