import { setImmediate as nextTurn } from 'node:timers/promises';
import { lt, sql, type SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { receiptLinks } from '#server/giving/core/tables/private-links.ts';
import { oldestDeliverableSession } from '#server/identity/auth/sessions.ts';
import { sessions } from '#server/identity/core/tables/accounts.ts';
import { notifications } from '#server/identity/core/tables/notifications.ts';
import { accessLogs, challenges } from '#server/identity/core/tables/sign-ins.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { queryRows } from '#server/platform/db/database.ts';
import { budgets } from '#server/platform/limits/tables.ts';
import { integrityRuns, serverErrors } from '../core/tables/records.ts';

const BATCH_ROWS = 1000;

/** Each table that is thinned out, with the rows that are due to go. Money and the audit trail never are. */
function dueToGo({ clock, config: { daysKept } }: LocalContext): [PgTable, SQL][] {
  const now = clock.now();
  const olderThan = (days: number, at: PgColumn, but = sql`false`): SQL =>
    days === 0 ? sql`false` : sql`${lt(at, addMs(now, -days * DAY_MS))} and not (${but})`;
  // A statement's mail goes with its run, which counts it until then.
  const stillNeeded = sql`${messages.status} = 'queued' or ${messages.purpose} like 'statement:%'`;
  return [
    [challenges, lt(challenges.expiresAt, now)],
    [sessions, lt(sessions.expiresAt, oldestDeliverableSession(now))],
    [receiptLinks, lt(receiptLinks.expiresAt, now)],
    [budgets, lt(budgets.windowEndsAt, now)],
    [accessLogs, olderThan(daysKept.logs, accessLogs.at)],
    [serverErrors, olderThan(daysKept.logs, serverErrors.at)],
    [integrityRuns, olderThan(daysKept.logs, integrityRuns.at)],
    [messages, olderThan(daysKept.messages, messages.createdAt, stillNeeded)],
    [notifications, olderThan(daysKept.notifications, notifications.createdAt)],
  ];
}

/** Deletes a batch at a time, each in its own commit, and passes over rows that anything else is using. */
export async function purgeOldRecords(ctx: LocalContext, stopping?: AbortSignal): Promise<void> {
  for (const [table, due] of dueToGo(ctx)) {
    for (;;) {
      if (stopping?.aborted) return;
      const gone = await queryRows(
        ctx.db,
        sql`delete from ${table} where ctid = any (array(
              select ctid from ${table} where ${due} limit ${BATCH_ROWS} for update skip locked
            )) returning 1`,
      );
      if (gone.length < BATCH_ROWS) break;
      await nextTurn();
    }
  }
}
