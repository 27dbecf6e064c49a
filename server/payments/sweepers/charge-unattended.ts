import { and, asc, eq, gte, isNull, lte, or } from 'drizzle-orm';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { inTransaction } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { takeSelected, type Lease } from '#server/platform/jobs/lease.ts';
import { hasGatewayCapacity } from '#server/platform/limits/call-gateway.ts';
import { advancePayment } from '../core/advance-payment.ts';
import { withEarlierChecked } from '../core/check-earlier-attempts.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { sendAttempt } from '../core/send-attempt.ts';
import { attempts, payments, type Attempt } from '../core/tables/payments.ts';

const SWEEP_SIZE = 100;
const CHARGES_AT_ONCE = 4;
/** If this process dies before it has sent one, another takes it up after this. */
const LEASE: Lease<typeof attempts> = {
  table: attempts,
  key: attempts.reference,
  until: 'retryAt',
  ms: MINUTE_MS,
};

/** Takes the attempts whose turn it is, so that processes share them without overlap. */
function takeDue(ctx: PaymentContext, most: number): Promise<Attempt[]> {
  const now = ctx.clock.now();
  const due = ctx.db
    .select({ reference: attempts.reference })
    .from(attempts)
    .innerJoin(
      payments,
      and(eq(payments.id, attempts.paymentId), eq(payments.attemptNumber, attempts.number)),
    )
    .where(
      and(
        eq(attempts.state, 'resting'),
        gte(attempts.unattendedUntil, now),
        or(isNull(attempts.retryAt), lte(attempts.retryAt, now)),
        eq(payments.status, 'awaiting_giver'),
      ),
    )
    .orderBy(asc(attempts.unattendedUntil))
    .limit(most)
    .for('no key update', { of: attempts, skipLocked: true });
  return takeSelected(ctx, LEASE, due);
}

/** Charges the saved cards that are waiting: standing orders, and those that met a busy gateway. */
export async function chargeUnattended(ctx: PaymentContext): Promise<void> {
  const room = await hasGatewayCapacity(ctx, 'charge_card', 'background');
  if (room === 0) return;
  const due = await takeDue(ctx, Math.min(room, SWEEP_SIZE));
  await eachAtMost(CHARGES_AT_ONCE, due, ctx.log, async ({ paymentId, number }) => {
    const payment = onlyRow(await ctx.db.select().from(payments).where(eq(payments.id, paymentId)));
    const asked = { attemptNumber: number, payerPresent: false, address: '' };
    const paymentRequest = await withEarlierChecked(ctx, payment, asked);
    const claim = await inTransaction(ctx, (tx) => advancePayment(tx, paymentId, paymentRequest));
    if (claim) await sendAttempt(ctx, claim);
  });
}
