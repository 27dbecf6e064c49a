import { and, asc, eq, inArray } from 'drizzle-orm';
import {
  cancelPayment,
  currentAttempt,
  lockPayment,
  updateAttempt,
} from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { gifts } from '../core/tables/gifts.ts';
import { planPeriods, type PlanRow } from '../core/tables/recurring.ts';
import { atPeriod } from './plan-store.ts';

/** A charge that is already with the gateway cannot be called back: it is left to finish, and is never sent again. */
export async function stopPayment(tx: PaymentTx, paymentId: string): Promise<void> {
  const payment = await lockPayment(tx.db, paymentId);
  if (payment.status === 'pending') {
    await updateAttempt(tx.db, await currentAttempt(tx.db, payment), { unattendedUntil: null });
  } else {
    await cancelPayment(tx, paymentId, 'cancelled_by_giver');
  }
}

/** Stops the unpaid gifts that a plan has made, or only that of one date. */
export async function stopGifts(tx: PaymentTx, plan: PlanRow, day?: string): Promise<void> {
  const open = await tx.db
    .select({ day: planPeriods.day, giftId: gifts.id })
    .from(planPeriods)
    .innerJoin(gifts, eq(gifts.id, planPeriods.giftId))
    .where(
      and(
        day === undefined ? eq(planPeriods.planId, plan.id) : atPeriod(plan.id, day),
        inArray(gifts.status, ['awaiting_giver', 'pending', 'failed']),
      ),
    )
    .orderBy(asc(planPeriods.day));
  for (const period of open.filter(({ giftId }) => giftId !== plan.firstGiftId)) {
    await stopPayment(tx, period.giftId);
    await tx.db
      .update(planPeriods)
      .set({ stopped: true, retryAt: null })
      .where(atPeriod(plan.id, period.day));
  }
}
