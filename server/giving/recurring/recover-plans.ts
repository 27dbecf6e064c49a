import { and, eq, gte, inArray, isNull, lte } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { remind } from '#server/identity/core/notify.ts';
import { notifications } from '#server/identity/core/tables/notifications.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { paymentFlags } from '#server/payments/core/tables/payments.ts';
import type { Reconciliation } from '#server/payments/core/tables/reconciliations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { updateGift } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { planPeriods, plans } from '../core/tables/recurring.ts';
import type { PlanHooks } from '../purpose/plan-hooks.ts';
import { noteGiftChange } from './follow-periods.ts';
import { dueAt } from './plan-clock.ts';
import { findPeriod, lockPlan, updatePlan } from './plan-store.ts';

/** The gateway knows of charges alone. What a member set up, changed or cancelled, only they can do again. */
async function askMemberToReviewPlans(
  tx: LocalContext,
  accountId: string,
  churchId: string,
): Promise<void> {
  const told = and(
    eq(notifications.accountId, accountId),
    eq(notifications.kind, 'plans_restored'),
    gte(notifications.createdAt, addMs(tx.clock.now(), -DAY_MS)),
  );
  if ((await tx.db.$count(notifications, told)) > 0) return;
  const { name } = await getChurch(tx.db, churchId);
  await remind(tx, accountId, 'plans_restored', {
    values: { church: name },
    link: '/recurring-offering',
  });
}

/** Makes a gift its date's, unless that has one. The plan is locked. */
export async function assignDayToGift(
  tx: LocalContext,
  planId: string,
  day: string,
  gift: Gift,
): Promise<void> {
  if ((await findPeriod(tx.db, planId, day))?.giftId) return;
  const taken = { outcome: 'gift' as const, giftId: gift.id };
  await tx.db
    .insert(planPeriods)
    .values({ planId, day, ...taken })
    .onConflictDoUpdate({ target: [planPeriods.planId, planPeriods.day], set: taken });
  await updateGift(tx, gift.id, { planId });
}

/** Whether money that we cannot place may be this date's: a charge with no record that we can read. */
async function mayBePaid(
  tx: LocalContext,
  totalMinor: number,
  { since }: Reconciliation,
): Promise<boolean> {
  const alike = and(
    eq(paymentFlags.kind, 'unknown_reference'),
    eq(paymentFlags.amountMinor, totalMinor),
    gte(paymentFlags.createdAt, since),
    isNull(paymentFlags.resolvedAt),
  );
  return (await tx.db.$count(paymentFlags, alike)) > 0;
}

async function reviewPlan(tx: PaymentTx, id: string, recovery: Reconciliation): Promise<void> {
  const whole = await lockPlan(tx.db, id);
  const { plan } = whole;
  const { nextDay, accountId, churchId } = plan;
  if (recovery.missing > 0) await askMemberToReviewPlans(tx, accountId, churchId);
  if (
    nextDay === null ||
    dueAt(whole, nextDay) > tx.clock.now() ||
    (await findPeriod(tx.db, id, nextDay))
  )
    return;

  if (await mayBePaid(tx, plan.totalMinor, recovery))
    await tx.db.insert(planPeriods).values({ planId: id, day: nextDay, outcome: 'missed' });
  // It fell due and was not charged, perhaps because it was skipped or cancelled. Its member gets fresh notice.
  else if (plan.method === 'card') await updatePlan(tx, plan, { remindedFor: null });
}

export const planHooks: PlanHooks = {
  giftChanged: noteGiftChange,

  async dayOf({ db }, { id }) {
    const [period] = await db.select().from(planPeriods).where(eq(planPeriods.giftId, id));
    return period?.day ?? null;
  },

  async lock({ db }, planId) {
    await db.select({ id: plans.id }).from(plans).where(eq(plans.id, planId)).for('no key update');
  },

  async rejoin(tx, gift, { id, day }) {
    const known = (await tx.db.$count(plans, eq(plans.id, id))) > 0;
    if (known && day !== null) await assignDayToGift(tx, id, day, gift);
    if (!known && gift.accountId !== null)
      await askMemberToReviewPlans(tx, gift.accountId, gift.churchId);
  },

  async afterRecovery(ctx, recovery) {
    const concerned = recovery.missing > 0 ? undefined : lte(plans.wakeAt, ctx.clock.now());
    const open = await ctx.db
      .select({ id: plans.id })
      .from(plans)
      .where(and(inArray(plans.status, ['active', 'paused']), concerned))
      .orderBy(plans.id);
    await eachInTransaction(ctx, open, (tx, { id }) => reviewPlan(tx, id, recovery));
  },
};
