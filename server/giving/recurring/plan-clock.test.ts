import * as fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { instantOf } from './plan-clock.ts';

/** Each zone with days on which its clocks change, if they do. */
const ZONES = {
  'Africa/Accra': ['2026-12-31'],
  'Asia/Kathmandu': ['2028-02-29'],
  'Europe/Berlin': ['2026-03-29', '2026-10-25'],
  'Europe/London': ['2027-03-28', '2027-10-31'],
  'America/New_York': ['2027-03-14', '2027-11-07'],
  'America/Santiago': ['2026-04-04', '2026-09-06'],
  'Australia/Sydney': ['2027-04-04', '2027-10-03'],
};
const QUARTER_MS = 15 * MINUTE_MS;

/** Every instant at which a wall clock shows a time, found by watching it. */
function instantsShowing(wallMs, timeZone) {
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  const wanted = new Date(wallMs).toISOString().slice(0, 16).replace('T', ' ');
  const near = Array.from({ length: 113 }, (_, step) => wallMs + (step - 56) * QUARTER_MS);
  return near.filter((ms) => clock.format(ms) === wanted);
}

const anyDay = fc
  .nat(1500)
  .map((index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10));
const places = fc
  .constantFrom(...Object.keys(ZONES))
  .chain((zone) => fc.tuple(fc.constant(zone), fc.oneof(anyDay, fc.constantFrom(...ZONES[zone]))));

afterEach(() => vi.unstubAllEnvs());

test.for(['UTC', 'Europe/Berlin'])(
  'on a server in %s, a local time is when the clock first shows it, or an hour later if it never does',
  (serverZone) => {
    vi.stubEnv('TZ', serverZone);
    fc.assert(
      fc.property(places, fc.oneof(fc.nat(1439), fc.nat(200)), ([zone, day], minutes) => {
        const wallMs = Date.parse(day) + minutes * MINUTE_MS;
        const time = new Date(wallMs).toISOString().slice(11, 16);
        expect(instantOf(day, time, zone).getTime()).toBe(
          instantsShowing(wallMs, zone)[0] ?? instantsShowing(wallMs + HOUR_MS, zone)[0],
        );
      }),
      { seed: 2026, numRuns: 400 },
    );
  },
);
