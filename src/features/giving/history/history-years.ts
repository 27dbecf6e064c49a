import type { Transaction } from '#common/giving/api/member.ts';
import { deviceTimeZone, todayIn } from '#src/lib/format-time.ts';

/** Today, where the member last gave. */
export function todayOf(rows: Transaction[]): string {
  return todayIn(rows[0]?.church.time_zone ?? deviceTimeZone());
}

/** The years in which something was given and not taken back, latest first. */
export function yearsWithGiving(rows: Transaction[]): string[] {
  const given = rows.filter((row) => row.given_minor > 0);
  return [...new Set(given.map((row) => row.gift_day.slice(0, 4)))];
}
