import { and, eq, isNotNull } from 'drizzle-orm';
import type { PlanProblem } from '#common/giving/recurring/plans.ts';
import { isExpiredOn } from '#common/payments/cards.ts';
import { remind } from '#server/identity/core/notify.ts';
import { findCard, isExpired } from '#server/payments/core/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { planPeriods, type PlanRow } from '../core/tables/recurring.ts';
import { paused } from './plan-clock.ts';
import { auditPlan, noticeOfPlan, updatePlan, type PlanWithLines } from './plan-store.ts';

/** Pauses a plan that cannot go on, and tells its member where to mend it. */
export async function pauseFor(
  tx: LocalContext,
  whole: PlanWithLines,
  problem: PlanProblem,
): Promise<void> {
  const { plan } = whole;
  await updatePlan(tx, plan, paused(whole, problem));
  // Resuming makes up for nothing, so no retry may outlast the pause.
  await tx.db
    .update(planPeriods)
    .set({ retryAt: null })
    .where(and(eq(planPeriods.planId, plan.id), isNotNull(planPeriods.retryAt)));
  await auditPlan(tx, plan, 'paused', {
    before: { status: plan.status },
    after: { status: 'paused', problem },
  });
  await remind(tx, plan.accountId, 'plan_paused', noticeOfPlan(whole));
}

export async function cardProblemOf(
  tx: LocalContext,
  plan: PlanRow,
  day: string,
): Promise<PlanProblem | undefined> {
  if (plan.method !== 'card') return undefined;
  const card = await findCard(tx.db, plan.savedCardId);
  if (!card) return 'card_removed';
  // A charge can come later than its date, and the card must be good then too.
  return isExpiredOn(card, day) || isExpired(tx, card) ? 'card_expired' : undefined;
}
