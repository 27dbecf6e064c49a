import { isExpiredOn } from '#common/cards.ts';
import type { PlanProblem } from '#common/recurring/plans.ts';
import type { LocalContext } from '../../context.ts';
import { remind } from '../notifications/notify.ts';
import { findCard } from '../saved-methods/saved-methods.ts';
import { paused } from './plan-clock.ts';
import { auditPlan, noticeOfPlan, updatePlan, type WholePlan } from './plan-store.ts';
import type { PlanRow } from './tables.ts';

/** Pauses a plan that cannot go on, and tells its member where to mend it. */
export async function pauseFor(
  tx: LocalContext,
  whole: WholePlan,
  problem: PlanProblem,
): Promise<void> {
  const { plan } = whole;
  await updatePlan(tx, plan, paused(whole, problem));
  await auditPlan(tx, plan, 'paused', {
    before: { status: plan.status },
    after: { status: 'paused', problem },
  });
  await remind(tx, plan.accountId, 'plan_paused', noticeOfPlan(whole));
}

export async function cardProblemOf(
  { db }: LocalContext,
  plan: PlanRow,
  day: string,
): Promise<PlanProblem | undefined> {
  if (plan.method !== 'card') return undefined;
  const card = await findCard(db, plan.savedCardId);
  if (!card) return 'card_removed';
  return isExpiredOn(card, day) ? 'card_expired' : undefined;
}
