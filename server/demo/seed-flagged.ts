import { initializeGift } from '#common/giving/api/giving.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { shareOf } from '#common/platform/money/fees.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { startGift } from '#server/giving/give/start-gift.ts';
import { beginPlan } from '#server/giving/recurring/begin-plan.ts';
import { completeAttempt } from '#server/payments/core/complete-attempt.ts';
import { failRefund } from '#server/payments/core/end-refund.ts';
import { attemptReference, getAttempt, lockPayment } from '#server/payments/core/payment-store.ts';
import { refundsOf } from '#server/payments/core/refund-store.ts';
import { followRefundsOf } from '#server/payments/refunds/follow-refund.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { FEE_BASIS_POINTS } from './past-gateway.ts';
import type { Past } from './seed-plans.ts';

/** Far below the ids that `pastGateway` gives. */
const FIRST_TRANSACTION_ID = -9_000_001;

const SAMPLES = [
  { daysAgo: 4, amountMinor: 60_00, lateMinor: 60_00, payBack: 'made', phone: '0240008103' },
  { daysAgo: 3, amountMinor: 80_00, lateMinor: 80_00, payBack: 'failed', phone: '0240008101' },
  { daysAgo: 2, amountMinor: 200_00, lateMinor: 20_00, payBack: null, phone: '0240008102' },
];

/**
 * Three of Bethel's prompts fail, and their money comes after all: two when the gift is paid, of which
 * one goes back by itself, and one in another amount.
 */
export async function seedFlagged(past: Past): Promise<void> {
  const { ctx, today, caller } = past;
  const { id, currency } = await getChurch(ctx.db, 'BETHEL');
  const type = onlyRow(await acceptedTypes(ctx.db, id, 'en'));
  for (const [index, { daysAgo, amountMinor, lateMinor, payBack, phone }] of SAMPLES.entries()) {
    past.goTo(addMs(today, -daysAgo * DAY_MS));
    const request = initializeGift.body.parse({
      gift_id: ctx.ids.uuid(),
      church_id: id,
      currency,
      lines: [{ offering_type_id: type._id, amount_minor: amountMinor }],
      method: { kind: 'mobile_money', phone },
      giver_present: true,
      tapped_at: ctx.clock.now().toISOString(),
    });
    past.setDeclining(true);
    const gift = await startGift(ctx, request, caller, beginPlan);
    past.setDeclining(false);
    if (payBack) await startGift(ctx, { ...request, attempt: 2 }, caller, beginPlan);
    await completeAttempt(ctx, await getAttempt(ctx.db, attemptReference(gift, 1)), {
      transactionId: String(FIRST_TRANSACTION_ID - index),
      currency,
      requestedMinor: amountMinor,
      paidMinor: lateMinor,
      feeMinor: shareOf(lateMinor, FEE_BASIS_POINTS),
      channel: 'mobile_money',
      paidAt: ctx.clock.now(),
      reversed: false,
    });
    if (payBack === 'made') await followRefundsOf(ctx, gift._id);
    if (payBack === 'failed') {
      const refund = onlyRow(await refundsOf(ctx.db, gift._id));
      await failRefund(ctx, await lockPayment(ctx.db, gift._id), refund, 'gateway_failed');
    }
  }
}
