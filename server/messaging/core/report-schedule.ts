import { gt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { addMs, DAY_MS, SECOND_MS } from '#common/platform/durations.ts';

/** The most that the provider takes in one call. */
export const REPORTS_AT_ONCE = 1000;
export const FIRST_CHECK_MS = 5 * SECOND_MS;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;

/** When to ask again for an SMS's report: after as long again as it has been on its way. Null at last. */
export function nextCheck(sentAt: PgColumn, now: Date): SQL {
  const instant = sql`${now.toISOString()}::timestamptz`;
  return sql`case when ${gt(sentAt, addMs(now, -GIVE_UP_AFTER_MS))} then ${instant} + (${instant} - ${sentAt}) end`;
}
