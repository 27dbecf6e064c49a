import { and, eq, gt, isNotNull, ne, sql, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Grant } from '#common/access/permissions.ts';
import type { Concern, getAttention, getCounters, SetUpStep } from '#common/api/admin-home.ts';
import type { CallOutput } from '#common/api/call.ts';
import { addMs, DAY_MS } from '#common/durations.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { IntegrityCheck } from '../../db/integrity.ts';
import type { Principal } from '../../principal.ts';
import { accounts } from '../accounts/tables.ts';
import { applications } from '../applications/tables.ts';
import { payoutChanges } from '../church-profile/tables.ts';
import { churches } from '../churches/tables.ts';
import { NEEDS_ATTENTION } from '../events/bookings/booking-store.ts';
import { bookings } from '../events/tables.ts';
import { gifts } from '../giving/tables.ts';
import { settings } from '../installation/tables.ts';
import { messages } from '../messages/tables.ts';
import { countFlaggedPayments } from '../payments/owed-back.ts';
import { recentRecovery } from '../payments/recovery/reconciliation-store.ts';
import { disputes } from '../payments/tables.ts';
import { lastLedgerCheck, readProgress } from '../records/ledger-checks.ts';
import { serverErrors } from '../records/tables.ts';
import { IS_OPEN, isFlagged } from '../settlements/settlement-rules.ts';
import { settlements } from '../settlements/tables.ts';
import { tickets } from '../support/tables.ts';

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
