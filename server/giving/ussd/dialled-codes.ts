import { and, desc, eq, gt, isNull, lt, lte } from 'drizzle-orm';
import { addMs } from '#common/platform/durations.ts';
import { PROMPT_PATIENCE_MS } from '#server/payments/core/attempt-rules.ts';
import { getAttempt } from '#server/payments/core/payment-store.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { MAX_CODE_TRIES, submitCode } from '#server/payments/core/submit-code.ts';
import { attempts, payments } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { enqueueJob } from '#server/platform/jobs/jobs.ts';
import { ussdCodes } from '../core/tables/ussd.ts';
import { DIALLED_PATIENCE_MS } from '../give/dialled-attempts.ts';
import { AFTER_SESSION_MS, SWEEP_AFTER_MS } from './dialled-charges.ts';

export const CODE_QUEUE = 'ussd-code';
const CODES_AT_ONCE = 8;

/** The attempt that this phone dialled, and whose network now wants a one-time code. */
export async function findAwaitingCode(
  tx: LocalContext,
  phone: string,
): Promise<string | undefined> {
  const [found] = await tx.db
    .select({ reference: attempts.reference })
    .from(attempts)
    .innerJoin(payments, eq(payments.id, attempts.paymentId))
    .leftJoin(ussdCodes, eq(ussdCodes.attemptReference, attempts.reference))
    .where(
      and(
        eq(attempts.phone, phone),
        gt(attempts.sentAt, addMs(tx.clock.now(), -PROMPT_PATIENCE_MS)),
        eq(attempts.state, 'code_needed'),
        eq(attempts.confirmedByPhone, true),
        lt(attempts.codeTries, MAX_CODE_TRIES),
        eq(payments.status, 'pending'),
        isNull(ussdCodes.attemptReference),
      ),
    )
    .orderBy(desc(attempts.sentAt))
    .limit(1);
  return found?.reference;
}

/** A prompt may follow the code, so this too waits for the session to end. */
export async function queueCode(
  tx: LocalContext,
  attemptReference: string,
  code: string,
): Promise<void> {
  await tx.db
    .insert(ussdCodes)
    .values({ attemptReference, code, createdAt: tx.clock.now() })
    .onConflictDoNothing();
  await enqueueJob(tx.db, CODE_QUEUE, attemptReference, AFTER_SESSION_MS);
}

/** Takes the code out before sending it, so that it goes once. One that surely did not go is put back. */
export async function submitQueuedCode(
  ctx: PaymentContext,
  attemptReference: string,
): Promise<void> {
  const [queued] = await ctx.db
    .delete(ussdCodes)
    .where(eq(ussdCodes.attemptReference, attemptReference))
    .returning();
  if (!queued || addMs(queued.createdAt, DIALLED_PATIENCE_MS) <= ctx.clock.now()) return;
  const attempt = await getAttempt(ctx.db, attemptReference);
  if (attempt.state !== 'code_needed') return;
  try {
    await submitCode(ctx, attempt.paymentId, queued.code);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.body.code === 'gateway_unavailable')
      await ctx.db.insert(ussdCodes).values(queued).onConflictDoNothing();
  }
}

export async function sweepCodes(ctx: PaymentContext): Promise<void> {
  const due = await ctx.db
    .select({ reference: ussdCodes.attemptReference })
    .from(ussdCodes)
    .where(lte(ussdCodes.createdAt, addMs(ctx.clock.now(), -SWEEP_AFTER_MS)));
  await eachAtMost(CODES_AT_ONCE, due, ctx.log, ({ reference }) =>
    submitQueuedCode(ctx, reference),
  );
}
