import { and, eq, isNotNull, isNull, lte, or, sql } from 'drizzle-orm';
import { addMs } from '#common/platform/durations.ts';
import { isAmong, statement } from '#server/platform/db/statement.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { hasGatewayCapacity, reserveGatewayCalls } from '#server/platform/limits/call-gateway.ts';
import { SOONEST_CHECK_MS } from '../core/attempt-rules.ts';
import { checkAttempt } from '../core/check-attempt.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { attempts, payments } from '../core/tables/payments.ts';
import { MIN_CHECK_GAP_MS } from '../core/watches.ts';

/** A crowd of more is not all asked about in time, so its declines are also looked for in the gateway's list. */
export const BATCH_SIZE = 100;

/** Takes the attempts that could still be paid, and keeps the slower sweeper off them for a while. */
const takeUnchecked = statement(
  ['paymentIds', 'now', 'checkedBy', 'restUntil', 'limit'],
  (db, { paymentIds, now, checkedBy, restUntil, limit }) => {
    const due = db
      .select({ reference: attempts.reference })
      .from(attempts)
      .innerJoin(payments, eq(payments.id, attempts.paymentId))
      .where(
        and(
          isAmong(attempts.paymentId, paymentIds),
          isNotNull(attempts.nextCheckAt),
          or(
            eq(attempts.number, payments.attemptNumber),
            isNotNull(attempts.checkoutUrl),
            eq(attempts.reason, 'timed_out'),
          ),
          or(isNull(attempts.claimedUntil), lte(attempts.claimedUntil, now)),
          or(isNull(attempts.checkedAt), lte(attempts.checkedAt, checkedBy)),
        ),
      )
      .orderBy(sql`${attempts.checkedAt} nulls first`, attempts.reference)
      .limit(limit)
      .for('no key update', { of: attempts, skipLocked: true });
    return db
      .update(attempts)
      .set({
        checkedAt: sql`${now}`,
        nextCheckAt: sql`greatest(${attempts.nextCheckAt}, ${restUntil})`,
      })
      .where(sql`${attempts.reference} = any(array(${due}))`)
      .returning();
  },
);

/** Asks the gateway about some payments at once, as far as its budget goes. Gives those that it asked about. */
export async function checkPayments(ctx: PaymentContext, paymentIds: string[]): Promise<string[]> {
  const room = await hasGatewayCapacity(ctx, 'verify', 'polling');
  if (room === 0) return [];
  const now = ctx.clock.now();
  const due = await takeUnchecked(ctx.db, {
    paymentIds,
    now,
    checkedBy: addMs(now, -MIN_CHECK_GAP_MS),
    restUntil: addMs(now, SOONEST_CHECK_MS),
    limit: Math.min(room, BATCH_SIZE),
  });
  if (due.length === 0 || !(await reserveGatewayCalls(ctx, 'verify', 'polling', due.length)))
    return [];
  await eachAtMost(BATCH_SIZE, due, ctx.log, (attempt) =>
    checkAttempt(ctx, attempt, 'polling', { batched: true }),
  );
  return due.map(({ paymentId }) => paymentId);
}

/** Asks the gateway about the payments that screens are showing, since no webhook tells of a decline. */
export function sweepWatched(ctx: PaymentContext): Promise<void> {
  return ctx.watches.sweep(ctx.clock.now(), (ids) => checkPayments(ctx, ids));
}
