import { isClosed } from '#common/giving/recurring/plans.ts';
import type { AuditVerb } from '#common/platform/audit.ts';
import { remind } from '#server/identity/core/notify.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import type { PlanRow } from '../core/tables/recurring.ts';
import { activeFrom, firstDayAhead, paused } from './plan-clock.ts';
import {
  auditPlan,
  giverHasDied,
  linesOf,
  lockPlan,
  noticeOfPlan,
  updatePlan,
  type Actor,
  type PlanWithLines,
} from './plan-store.ts';
import { methodOfPlan, readPlanMethod, readPrice } from './read-terms.ts';
import { stopGifts, stopPayment } from './stop-gifts.ts';

/** One thing that a member does to their plan, under its lock. Each is safe to repeat. */
export type PlanChange = (tx: PaymentTx, whole: PlanWithLines, who: Actor) => Promise<void>;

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

async function moveTo(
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

  await moveTo(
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
  await moveTo(tx, plan, 'paused', paused(whole, null), who);
};

/** One that is paused already keeps its reason. Only its giver resumes it. */
export const pauseByStaff: PlanChange = async (tx, whole, who) => {
  const { plan } = whole;
  assertChangeable(plan);
  if (plan.status === 'paused') return;
  await stopGifts(tx, plan);
  await moveTo(tx, plan, 'paused_by_staff', paused(whole, 'paused_by_staff'), who);
  if (!(await giverHasDied(tx.db, whole)))
    await remind(tx, plan.accountId, 'plan_paused_by_staff', noticeOfPlan(whole));
};

export const resume: PlanChange = async (tx, whole, who) => {
  const { plan } = whole;
  assertChangeable(plan);
  if (plan.status === 'active') return;
  const changes = activeFrom(whole, firstDayAhead(tx, whole));
  if (changes.nextDay) {
    await readPrice(tx, plan.churchId, {
      lines: await linesOf(tx.db, plan.id),
      currency: plan.currency,
    });
    await readPlanMethod(tx, methodOfPlan(plan), plan, changes.nextDay);
  }
  await moveTo(tx, plan, 'resumed', changes, who);
};
