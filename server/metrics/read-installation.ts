import { and, count, gt, isNull, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { Gauge, Registry } from 'prom-client';
import { GIFT_STATUSES } from '#common/giving/gifts.ts';
import { addMs, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { lastLedgerCheck } from '#server/console/records/ledger-checks.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { plans } from '#server/giving/core/tables/recurring.ts';
import { ussdCodes } from '#server/giving/core/tables/ussd.ts';
import { notifications } from '#server/identity/core/tables/notifications.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { attempts, refunds } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { queryRows, type Database } from '#server/platform/db/database.ts';
import { withProbeTimeout } from '#server/platform/http/probe-timeout.ts';

const RECENT_MS = 15 * MINUTE_MS;

type Sample = [labels: Record<string, string>, value: number];

/** Counted from the table, so that giving pays nothing for it and a gift that was undone is not counted. */
async function recentGifts({ db, clock }: LocalContext): Promise<Sample[]> {
  const found = await db
    .select({ status: gifts.status, total: count() })
    .from(gifts)
    .where(and(gt(gifts.createdAt, addMs(clock.now(), -RECENT_MS)), isNull(gifts.sheetId)))
    .groupBy(gifts.status);
  return GIFT_STATUSES.map((status) => [
    { status },
    found.find((row) => row.status === status)?.total ?? 0,
  ]);
}

/** Each of these reads one end of an index. */
async function workLags({ db, clock }: LocalContext): Promise<Sample[]> {
  const now = sql`${clock.now().toISOString()}::timestamptz`;
  const oldest = (column: PgColumn, where = sql`true`): SQL =>
    sql`${now} - (select min(${column}) from ${column.table} where ${where})`;
  const lags = Object.entries({
    payment_checks: oldest(attempts.nextCheckAt),
    refund_checks: oldest(refunds.nextCheckAt),
    recurring: oldest(plans.wakeAt),
    reminders: oldest(gifts.remindAt),
    messages: oldest(messages.nextTryAt, sql`${messages.status} = 'queued'`),
    pushes: oldest(notifications.pushAt),
    // Jobs are not stored, so this reads the rows that they should have taken up.
    jobs: sql`greatest(
      ${oldest(messages.nextTryAt, sql`${messages.status} = 'queued' and ${messages.tries} = 0`)},
      ${oldest(ussdCodes.createdAt)})`,
  }).map(
    ([work, lag]) =>
      sql`select ${work}::text as work, greatest(extract(epoch from ${lag}), 0)::float8 as seconds`,
  );
  const rows = await queryRows<{ work: string; seconds: number }>(
    db,
    sql.join(lags, sql` union all `),
  );
  return rows.map(({ work, seconds }) => [{ work }, seconds]);
}

/** How things stand now. All but the connections are the same whichever process is asked. */
export async function readInstallation(ctx: LocalContext, database: Database): Promise<Registry> {
  const now = new Registry();
  const gauge = (name: string, help: string, samples: Sample[]): void => {
    if (samples.length === 0) return;
    const labelNames = Object.keys(samples[0]?.[0] ?? {});
    const made = new Gauge({ name: `offertory_${name}`, help, labelNames, registers: [now] });
    for (const [labels, value] of samples) made.set(labels, value);
  };
  gauge(
    'database_connections',
    "This process's connections that are busy or idle, and the queries waiting for one",
    Object.entries(database.connections?.() ?? {}).map(([state, total]) => [{ state }, total]),
  );
  // The process's own figures matter most when the database is in trouble.
  const read = await withProbeTimeout(
    Promise.all([recentGifts(ctx), workLags(ctx), lastLedgerCheck(ctx.db)]),
  ).catch((err: unknown) => ctx.log.warn({ err }, 'Metrics could not be read from the database'));
  gauge('database_up', '1 if the database answered this scrape', [[{}, read ? 1 : 0]]);
  if (!read) return now;

  const [recent, lags, check] = read;
  gauge('recent_gifts', 'Online gifts begun in the last 15 minutes, as they stand now', recent);
  gauge('queue_lag_seconds', 'How long the oldest work that is due has waited', lags);
  if (check) {
    gauge(
      'ledger_check_broken_rules',
      'Rules that the last check found broken or could not check',
      [[{}, check.broken.length]],
    );
    gauge('ledger_check_timestamp_seconds', 'When the last check ended', [
      [{}, Date.parse(check.at) / SECOND_MS],
    ]);
  }
  return now;
}
