import { and, eq, gt, isNotNull, ne, sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type {
  Concern,
  getAttention,
  getCounters,
  SetUpStep,
} from '#common/console/api/admin-home.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { applications } from '#server/churches/core/tables/applications.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { payoutChanges } from '#server/churches/core/tables/payout-changes.ts';
import { NEEDS_ATTENTION } from '#server/events/bookings/booking-store.ts';
import { bookings } from '#server/events/core/tables/events.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { countFlaggedPayments } from '#server/payments/core/owed-back.ts';
import { recentRecovery } from '#server/payments/core/recovery/reconciliation-store.ts';
import { disputes } from '#server/payments/core/tables/payments.ts';
import { settlements } from '#server/payments/core/tables/settlements.ts';
import { IS_OPEN, isFlagged } from '#server/payments/settlements/settlement-rules.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';
import { settings } from '#server/platform/installation/tables.ts';
import type { Principal } from '#server/platform/principal.ts';
import { serverErrors } from '../core/tables/records.ts';
import { tickets } from '../core/tables/support.ts';
import { lastLedgerCheck, readProgress } from '../records/ledger-checks.ts';

const waiting = (db: Db): Promise<number> =>
  db.$count(applications, eq(applications.status, 'pending'));

export async function readCounters(
  db: Db,
  { ability }: Principal,
): Promise<CallOutput<typeof getCounters>> {
  return {
    pending: ability.can('Church:CanView') ? await waiting(db) : undefined,
    disburse: ability.can('Settlement:CanView') ? await db.$count(settlements, IS_OPEN) : undefined,
  };
}

function concernsOf({ db, clock }: LocalContext): Record<Concern, [Grant, () => Promise<number>]> {
  const now = clock.now();
  const yesterday = addMs(now, -DAY_MS);
  const counting = (table: PgTable, where?: SQL) => (): Promise<number> => db.$count(table, where);
  const failures = async (): Promise<number> => {
    const recent = and(eq(serverErrors.source, 'job'), gt(serverErrors.at, yesterday));
    return (
      await db.selectDistinct({ detail: serverErrors.detail }).from(serverErrors).where(recent)
    ).length;
  };
  return {
    churches_waiting: ['Church:CanView', () => waiting(db)],
    payout_changes: [
      'Church:CanView',
      counting(payoutChanges, ne(payoutChanges.status, 'declined')),
    ],
    unverified_subaccounts: [
      'Church:CanView',
      counting(churches, eq(churches.subaccountVerified, false)),
    ],
    flagged_payments: ['Gift:CanView', () => countFlaggedPayments(db)],
    disputes: ['Gift:CanView', counting(disputes, eq(disputes.status, 'open'))],
    flagged_settlements: ['Settlement:CanView', counting(settlements, isFlagged(now))],
    bookings: ['Event:CanOrganise', counting(bookings, NEEDS_ATTENTION)],
    open_tickets: ['SupportTicket:CanView', counting(tickets, eq(tickets.status, 'open'))],
    failed_jobs: ['Log:CanView', failures],
    failed_messages: [
      'Log:CanView',
      counting(messages, and(eq(messages.status, 'failed'), gt(messages.nextTryAt, yesterday))),
    ],
  };
}

async function readSetUp(
  { db, config }: LocalContext,
  { user }: Principal,
): Promise<Record<SetUpStep, boolean>> {
  const has = async (table: PgTable, where?: SQL): Promise<boolean> =>
    (
      await db
        .select({ one: sql`1` })
        .from(table)
        .where(where)
        .limit(1)
    ).length > 0;
  const otherAdmin = and(
    eq(accounts.kind, 'admin'),
    eq(accounts.status, 'active'),
    ne(accounts.id, user._id),
  );
  return {
    name: await has(settings, eq(settings.name, 'branding')),
    messages: config.channels.sms && config.channels.mail,
    two_steps: user.mfa_conf !== null,
    second_admin: await has(accounts, otherAdmin),
    church: await has(churches, eq(churches.status, 'approved')),
    gift: await has(gifts, isNotNull(gifts.receivedAt)),
  };
}

export async function readAttention(
  ctx: LocalContext,
  principal: Principal,
  checks: readonly IntegrityCheck[],
): Promise<CallOutput<typeof getAttention>> {
  const { ability } = principal;
  const concerns: Partial<Record<Concern, number>> = {};
  for (const [name, [grant, count]] of Object.entries(concernsOf(ctx)))
    if (ability.can(grant)) concerns[name as Concern] = await count();
  return {
    concerns,
    ...(ability.can('Settlement:CanView') && {
      ledger_check_running: await readProgress(ctx.db, checks),
      ledger_check: await lastLedgerCheck(ctx.db),
      recovery: await recentRecovery(ctx),
    }),
    set_up: ability.can('Setting:CanUpdate') ? await readSetUp(ctx, principal) : undefined,
  };
}
