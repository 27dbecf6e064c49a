import { and, asc, eq, lte } from 'drizzle-orm';
import { SECOND_MS } from '#common/platform/durations.ts';
import { eachAtMost, eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { takeLongestDue, type Lease } from '#server/platform/jobs/lease.ts';
import { hasGatewayCapacity } from '#server/platform/limits/call-gateway.ts';
import { checkAttempt } from '../core/check-attempt.ts';
import { cancelPayment } from '../core/payment-store.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { attempts, payments } from '../core/tables/payments.ts';

const SWEEP_SIZE = 100;
const CHECKS_AT_ONCE = 8;
/** If the gateway cannot say, or this process dies, the attempt falls due again after this. */
const LEASE: Lease<typeof attempts> = {
  table: attempts,
  key: attempts.reference,
  until: 'nextCheckAt',
  ms: 20 * SECOND_MS,
};

/** Finds the payments that no webhook reported. Processes share the work without overlap. */
export async function sweepAttempts(ctx: PaymentContext): Promise<void> {
  const room = await hasGatewayCapacity(ctx, 'verify', 'background');
  if (room === 0) return;
  const due = await takeLongestDue(ctx, LEASE, Math.min(room, SWEEP_SIZE));
  await eachAtMost(CHECKS_AT_ONCE, due, ctx.log, (attempt) =>
    checkAttempt(ctx, attempt, 'background'),
  );
}

export async function lapsePayments(ctx: PaymentContext): Promise<void> {
  const due = await ctx.db
    .select({ id: payments.id })
    .from(payments)
    .where(and(eq(payments.status, 'awaiting_giver'), lte(payments.lapsesAt, ctx.clock.now())))
    .orderBy(asc(payments.lapsesAt))
    .limit(SWEEP_SIZE);
  await eachInTransaction(ctx, due, (tx, { id }) => cancelPayment(tx, id, 'lapsed'));
}
