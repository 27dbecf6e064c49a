import { fallsOn } from '#common/giving/recurring/schedule.ts';
import { wasPaid } from '#common/payments/status.ts';
import { lockPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { planPeriods, type PeriodRow, type PlanRow } from '../core/tables/recurring.ts';
import { assertChangeable, type PlanChange } from './change-plan.ts';
import { activeFrom, firstDayAhead } from './plan-clock.ts';
import { atPeriod, auditPlan, findPeriod, firstUnusedDay, updatePlan } from './plan-store.ts';
import { stopGifts } from './stop-gifts.ts';

/** A skip that was queued offline may arrive after its date's gift was made. Unpaid, that is stopped. */
async function skipMadeGift(
  tx: PaymentTx,
  plan: PlanRow,
  { day, giftId }: PeriodRow,
): Promise<void> {
  const { status } = await lockPayment(tx.db, giftId ?? '');
  if (status === 'pending' || wasPaid(status) || giftId === plan.firstGiftId) {
    throw new ApiError('too_late_to_skip', { field: 'day' });
  }
  await stopGifts(tx, plan, day);
  await tx.db.update(planPeriods).set({ outcome: 'skipped' }).where(atPeriod(plan.id, day));
}

export function skipDay(asked: string | undefined): PlanChange {
  return async (tx, whole, who) => {
    const { plan } = whole;
    const from = plan.nextDay ?? firstDayAhead(tx, whole);
    const period = asked === undefined ? undefined : await findPeriod(tx.db, plan.id, asked);
    if (period && period.outcome !== 'gift') return;
    // The last date's gift can outlive its plan.
    if (!period) assertChangeable(plan);
    const day = asked ?? (await firstUnusedDay(tx.db, plan, from));
    if (day === undefined) throw new ApiError('not_a_due_day', { field: 'day' });
    if (period) {
      await skipMadeGift(tx, plan, period);
    } else {
      if (!fallsOn(plan, day)) throw new ApiError('not_a_due_day', { field: 'day' });
      if (day < from) throw new ApiError('too_late_to_skip', { field: 'day' });
      await tx.db.insert(planPeriods).values({ planId: plan.id, day, outcome: 'skipped' });
    }
    await updatePlan(tx, plan, {});
    await auditPlan(tx, plan, 'skipped', { ...who, after: { day } });
  };
}

export function unskipDay(day: string): PlanChange {
  return async (tx, whole, who) => {
    const { plan } = whole;
    assertChangeable(plan);
    const period = await findPeriod(tx.db, plan.id, day);
    if (period?.outcome !== 'skipped') return;
    if (period.giftId !== null || day < firstDayAhead(tx, whole))
      throw new ApiError('too_late_to_skip', { field: 'day' });
    await tx.db.delete(planPeriods).where(atPeriod(plan.id, day));
    // Its reminder may be due by now.
    await updatePlan(tx, plan, plan.nextDay === null ? {} : activeFrom(whole, plan.nextDay));
    await auditPlan(tx, plan, 'unskipped', { ...who, after: { day } });
  };
}
