import { asc, eq } from 'drizzle-orm';
import { addDays, addMonths, dayIn, daysBetween } from '#common/platform/days.ts';
import { addMs, DAY_MS, HOUR_MS } from '#common/platform/durations.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { sum } from '#common/platform/money/split.ts';
import { startOfPeriod } from '#common/platform/periods.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import {
  attempts,
  disputes,
  payments,
  type Attempt,
} from '#server/payments/core/tables/payments.ts';
import { settlements } from '#server/payments/core/tables/settlements.ts';
import { requestRefund } from '#server/payments/refunds/request-refund.ts';
import { recordDispute } from '#server/payments/refunds/sync-disputes.ts';
import { recordSettlement } from '#server/payments/settlements/record-settlement.ts';
import { UNSETTLED } from '#server/payments/settlements/settlement-rules.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { callerFor } from './act-as.ts';
import { seedFlagged } from './seed-flagged.ts';
import type { Past } from './seed-plans.ts';

const FIRST_NUMBER = 2_000_001;
/** Before this, churches were paid monthly, which keeps the demo quick to make. */
const WEEKLY_FOR_DAYS = 56;
const SHORT_BY_MINOR = 5_00;

type PaidGift = { attempt: Attempt; church: Church };

interface Step {
  at: Date;
  take(): Promise<unknown>;
}

function paidAtOf({ attempt }: PaidGift): Date {
  return attempt.paidAt ?? attempt.createdAt;
}

/** The Tuesday after a gift's week, or the first day of the month after its month. */
function payoutDayOf(gift: PaidGift, today: string): string {
  const day = dayIn(paidAtOf(gift), 'UTC');
  const weekly = addDays(startOfPeriod('week', addDays(day, -2)), 9);
  return daysBetween(day, today) <= WEEKLY_FOR_DAYS
    ? weekly
    : addMonths(startOfPeriod('month', day), 1);
}

/** Refunds two of Grace's gifts: one long enough ago to have been deducted, and one that it still owes. */
function refundSteps({ ctx, today }: Past, atGrace: PaidGift[], owed: { minor: number }): Step[] {
  const samples = [
    { daysAgo: 30, share: 1, reason: 'Given twice by mistake' },
    { daysAgo: 1, share: 0.5, reason: 'Meant to give half as much' },
  ];
  return samples.flatMap(({ daysAgo, share, reason }) => {
    const at = addMs(today, -daysAgo * DAY_MS);
    const { attempt } =
      atGrace.findLast((gift) => paidAtOf(gift) < at && (gift.attempt.paidMinor ?? 0) <= 30_00) ??
      {};
    if (!attempt) return [];
    const amountMinor = Math.floor((attempt.paidMinor ?? 0) * share);
    const take = async (): Promise<void> => {
      await requestRefund(
        ctx,
        attempt.paymentId,
        { refund_id: ctx.ids.uuid(), amount_minor: amountMinor, reason },
        await callerFor(ctx, 'grace'),
      );
      if (daysAgo > 1) owed.minor += amountMinor;
    };
    return { at, take };
  });
}

function disputeSteps({ ctx, today }: Past, atGrace: PaidGift[]): Step[] {
  const { attempt } =
    atGrace.findLast(
      (gift) =>
        gift.attempt.method === 'card' &&
        (gift.attempt.paidMinor ?? 0) > 30_00 &&
        paidAtOf(gift) < addMs(today, -DAY_MS),
    ) ?? {};
  if (!attempt) return [];
  const found = {
    disputeId: 'demo-1',
    reference: attempt.reference,
    status: 'open',
    amountMinor: attempt.paidMinor ?? 0,
    category: 'chargeback',
    dueAt: addMs(today, 45 * HOUR_MS),
  } as const;
  return [{ at: addMs(today, -3 * HOUR_MS), take: () => recordDispute(ctx, attempt, found) }];
}

/** Pays out the history. The latest payouts are still open, and one of Grace's was short. */
export async function seedPayouts(past: Past): Promise<void> {
  const { ctx, today } = past;
  await seedFlagged(past);
  const paid = await ctx.db
    .select({ attempt: attempts, church: churches })
    .from(attempts)
    .innerJoin(payments, eq(payments.id, attempts.paymentId))
    .innerJoin(churches, eq(churches.id, payments.churchId))
    .where(UNSETTLED)
    .orderBy(asc(attempts.paidAt));
  const atGrace = paid.filter(({ church }) => church.code === 'GRACE');
  const owed = { minor: 0 };
  const dayOf = (gift: PaidGift): string => payoutDayOf(gift, dayIn(today, 'UTC'));
  const batches = [...groupBy(paid, (gift) => gift.church.id + dayOf(gift)).values()];
  const ofGrace = batches.filter((batch) => onlyRow(batch).church.code === 'GRACE');

  const payouts = batches.map((batch, index): Step => {
    const { church } = onlyRow(batch);
    const due = new Date(`${dayOf(onlyRow(batch))}T07:00:00Z`);
    const open = due > today || batch === ofGrace.at(-1);
    const listed = batch.map(({ attempt }) => ({
      reference: attempt.reference,
      amountMinor: attempt.paidMinor ?? 0,
      feeMinor: attempt.feeMinor ?? 0,
    }));
    const heldMinor =
      sum(listed.map((each) => each.amountMinor - each.feeMinor)) -
      (batch === ofGrace.at(-10) ? SHORT_BY_MINOR : 0);
    const take = (): Promise<void> => {
      const deductedMinor = ofGrace.includes(batch) ? Math.min(owed.minor, heldMinor) : 0;
      owed.minor -= deductedMinor;
      const found = {
        settlementId: `D${FIRST_NUMBER + index}`,
        currency: church.currency,
        date: open ? today : due,
        netMinor: heldMinor - deductedMinor,
        deductedMinor,
      };
      return recordSettlement(
        ctx,
        church,
        { ...found, status: open ? 'processing' : 'paid' },
        listed,
      );
    };
    return { at: open ? today : due, take };
  });

  const steps = [...payouts, ...refundSteps(past, atGrace, owed), ...disputeSteps(past, atGrace)];
  for (const step of steps.sort((a, b) => a.at.getTime() - b.at.getTime())) {
    past.goTo(step.at);
    await step.take();
  }
  // Today's gateway has never heard of these.
  await ctx.db.update(settlements).set({ watched: false }).where(eq(settlements.watched, true));
  await ctx.db.update(disputes).set({ nextCheckAt: null });
}
