import { and, asc, between, eq, isNull, lte, or, sql } from 'drizzle-orm';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import { wasPaid } from '#common/payments/status.ts';
import { MAX_ATTEMPTS } from '#common/payments/status.ts';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import type { Network } from '#common/platform/phone.ts';
import { isLivePrompt } from '#server/payments/core/attempt-rules.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { currentAttempt, findAttempt } from '#server/payments/core/payment-store.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { attempts, payments, type Payment } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import type { Ending } from '../core/ussd-steps.ts';
import { DIALLED_PATIENCE_MS, dialledUntil } from '../give/dialled-attempts.ts';
import { resumeGift } from '../give/follow-gift.ts';

export const CHARGE_QUEUE = 'ussd-charge';
/** An open session may keep the wallet's prompt from showing, so our last screen gets there first. */
export const AFTER_SESSION_MS = 2 * SECOND_MS;
/** By then its job has run, or is lost. */
export const SWEEP_AFTER_MS = 5 * SECOND_MS;
const SWEEP_SIZE = 100;
const CHARGES_AT_ONCE = 8;

/** Every callback comes from the provider's address, so the limits on an address count each phone apart. */
export function dialledBy(
  phone: string,
  network: Network,
): Omit<PaymentRequest, 'payerPresent'> & { method: GiftMethod } {
  return {
    method: { kind: 'mobile_money', phone, network },
    address: `ussd:${phone}`,
    confirmedByPhone: true,
  };
}

/** Why a payment can have no further attempt now. */
export async function dialRefusal(tx: LocalContext, payment: Payment): Promise<Ending | null> {
  if (wasPaid(payment.status)) return 'paid';
  if (payment.status === 'cancelled') return 'cancelled';
  const attempt = await currentAttempt(tx.db, payment);
  if (isLivePrompt(attempt) || dialledUntil(attempt, tx.clock.now())) return 'in_progress';
  if (attempt.state === 'owed_back') return 'changed';
  return payment.attemptNumber >= MAX_ATTEMPTS ? 'limited' : null;
}

/** Sends the prompt of an attempt that was confirmed by dialling. Safe to repeat and to race. */
export async function startDialledCharge(ctx: PaymentContext, reference: string): Promise<void> {
  const attempt = await findAttempt(ctx.db, reference);
  if (!attempt?.phone || !attempt.network || !dialledUntil(attempt, ctx.clock.now())) return;
  const payment = onlyRow(
    await ctx.db.select().from(payments).where(eq(payments.id, attempt.paymentId)),
  );
  const paymentRequest = {
    ...dialledBy(attempt.phone, attempt.network),
    attemptNumber: attempt.number,
  };
  try {
    await resumeGift(ctx, payment.reference, paymentRequest);
  } catch (error) {
    // The gift goes on resting, and its giver is told so by SMS.
    if (!(error instanceof ApiError)) throw error;
  }
}

/** Finds those whose job was lost, or that met a busy gateway. */
export async function sweepDialledCharges(ctx: PaymentContext): Promise<void> {
  const now = ctx.clock.now();
  const due = await ctx.db
    .select({ reference: attempts.reference })
    .from(attempts)
    .innerJoin(
      payments,
      and(eq(payments.id, attempts.paymentId), eq(payments.attemptNumber, attempts.number)),
    )
    .where(
      and(
        sql`${attempts.state} = 'resting' and ${attempts.confirmedByPhone}`,
        between(attempts.createdAt, addMs(now, -DIALLED_PATIENCE_MS), addMs(now, -SWEEP_AFTER_MS)),
        or(isNull(attempts.retryAt), lte(attempts.retryAt, now)),
        eq(payments.status, 'awaiting_giver'),
      ),
    )
    .orderBy(asc(attempts.createdAt))
    .limit(SWEEP_SIZE);
  await eachAtMost(CHARGES_AT_ONCE, due, ctx.log, ({ reference }) =>
    startDialledCharge(ctx, reference),
  );
}
