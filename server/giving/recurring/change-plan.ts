import { and, eq, isNotNull } from 'drizzle-orm';
import { isClosed, type PlanProblem } from '#common/giving/recurring/plans.ts';
import { isExpiredOn } from '#common/payments/cards.ts';
import type { AuditVerb } from '#common/platform/audit.ts';
import { remind } from '#server/identity/core/notify.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { findCard, isExpired } from '#server/payments/core/saved-methods.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { planPeriods, type PlanRow } from '../core/tables/recurring.ts';
import { activeFrom, firstDayAhead, paused } from './plan-clock.ts';
import {
  auditPlan,
  giverHasDied,
  lockPlan,
  noticeOfPlan,
  updatePlan,
  type Actor,
  type PlanWithChurch,
} from './plan-store.ts';
import { assertStillAccepted, methodOfPlan, readPlanMethod } from './read-terms.ts';
import { stopGifts, stopPayment } from './stop-gifts.ts';

/** One thing that a member does to their plan, under its lock. Each is safe to repeat. */
export type PlanChange = (tx: PaymentTx, whole: PlanWithChurch, who: Actor) => Promise<void>;

export function assertChangeable({ status }: PlanRow): void {
  if (isClosed(status)) throw new ApiError('plan_closed');
  if (status === 'starting') throw new ApiError('plan_not_started');
}

export function changeOwnPlan(
  ctx: PaymentContext,
  id: string,
  caller: SignedInCaller,
  change: PlanChange,
): Promise<void> {
  const { principal, address } = caller;
  return inTransaction(ctx, async (tx) =>
    change(tx, await lockPlan(tx.db, id, principal.user._id), {
      personId: principal.personId,
      address,
    }),
  );
}

async function transitionPlan(
  tx: PaymentTx,
  plan: PlanRow,
  what: AuditVerb,
  changes: Partial<PlanRow>,
  who: Actor,
): Promise<void> {
  const { status } = await updatePlan(tx, plan, changes);
  await auditPlan(tx, plan, what, { ...who, before: { status: plan.status }, after: { status } });
}

export const cancel: PlanChange = async (tx, { plan }, who) => {
  if (plan.status === 'cancelled') return;
  await stopGifts(tx, plan);

  await transitionPlan(
    tx,
    plan,
    'cancelled',
    { status: 'cancelled', problem: null, nextDay: null, wakeAt: null },
    who,
  );
  if (plan.status === 'starting' && plan.firstGiftId !== null)
    await stopPayment(tx, plan.firstGiftId);
};

export const pause: PlanChange = async (tx, whole, who) => {
  const { plan } = whole;
  assertChangeable(plan);
  if (plan.status === 'paused') return;
  await stopGifts(tx, plan);
  await transitionPlan(tx, plan, 'paused', paused(whole, null), who);
};

/** One that is paused already keeps its reason. Only its giver resumes it. */
export const pauseByStaff: PlanChange = async (tx, whole, who) => {
  const { plan } = whole;
  assertChangeable(plan);
  if (plan.status === 'paused') return;
  await stopGifts(tx, plan);
  await transitionPlan(tx, plan, 'paused_by_staff', paused(whole, 'paused_by_staff'), who);
  if (!(await giverHasDied(tx.db, whole)))
    await remind(tx, plan.accountId, 'plan_paused_by_staff', noticeOfPlan(whole));
};

export const resume: PlanChange = async (tx, whole, who) => {
  const { plan } = whole;
  assertChangeable(plan);
  if (plan.status === 'active') return;
  const changes = activeFrom(whole, firstDayAhead(tx, whole));
  if (changes.nextDay) {
    await assertStillAccepted(tx, plan);
    await readPlanMethod(tx, methodOfPlan(plan), plan, changes.nextDay);
  }
  await transitionPlan(tx, plan, 'resumed', changes, who);
};

/** Pauses a plan that cannot go on, and tells its member where to mend it. */
export async function pauseForProblem(
  tx: LocalContext,
  whole: PlanWithChurch,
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
