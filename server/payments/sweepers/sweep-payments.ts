import { and, asc, eq, inArray, lte } from 'drizzle-orm';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import { inTransaction } from '#server/platform/context.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { hasGatewayCapacity } from '#server/platform/limits/call-gateway.ts';
import { checkAttempt } from '../core/check-attempt.ts';
import { cancelPayment } from '../core/payment-store.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { attempts, payments } from '../core/tables/payments.ts';

const SWEEP_SIZE = 100;
const CHECKS_AT_ONCE = 8;
/** If the gateway cannot say, or this process dies, the attempt falls due again after this. */
const RECHECK_MS = 20 * SECOND_MS;

/** Finds the payments that no webhook reported. Processes share the work without overlap. */
export async function sweepAttempts(ctx: PaymentContext): Promise<void> {
  const room = await hasGatewayCapacity(ctx, 'verify', 'background');
  if (room === 0) return;
  const now = ctx.clock.now();
  const due = await ctx.db.transaction(async (tx) => {
    const rows = await tx
      .select()
      .from(attempts)
      .where(lte(attempts.nextCheckAt, now))
      .orderBy(asc(attempts.nextCheckAt))
      .limit(Math.min(room, SWEEP_SIZE))
      .for('no key update', { skipLocked: true });
    if (rows.length === 0) return rows;
    const references = rows.map((row) => row.reference);
    await tx
      .update(attempts)
      .set({ nextCheckAt: addMs(now, RECHECK_MS) })
      .where(inArray(attempts.reference, references));
    return rows;
  });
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
  await eachAtMost(1, due, ctx.log, ({ id }) =>
    inTransaction(ctx, (tx) => cancelPayment(tx, id, 'lapsed')),
  );
}
