import { eq } from 'drizzle-orm';
import { credit, debit } from '#server/books/core/post-entry.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { processedMinorOf } from '../core/end-refund.ts';
import { flagOf, postAgainstOwed } from '../core/owed-back.ts';
import { getAttempt, lockPayment } from '../core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '../core/purpose.ts';
import { publishAttemptChange, holdRefund, refundsOf } from '../core/refund-store.ts';
import {
  paymentFlags,
  type Attempt,
  type Payment,
  type PaymentFlag,
  type RefundRow,
} from '../core/tables/payments.ts';
import { followRefund } from './follow-refund.ts';
import { assertNotDisputed } from './request-refund.ts';

interface Debt {
  payment: Payment;
  attempt: Attempt;
  owedMinor: number;
  /** A refund that has not ended. */
  underWay: RefundRow | undefined;
}

/** Locks a flag, through its payment if it has one, and reads it as it now stands. */
async function lockFlag(
  db: Db,
  { reference, paymentId }: PaymentFlag,
): Promise<{ flag: PaymentFlag; debt?: Debt }> {
  if (paymentId === null) {
    await lockKey(db, `flag:${reference}`);
    return { flag: await flagOf(db, reference) };
  }
  const payment = await lockPayment(db, paymentId);
  const flag = await flagOf(db, reference);
  const attempt = await getAttempt(db, reference);
  const underWay = (await refundsOf(db, paymentId)).find(
    (each) =>
      each.attemptReference === reference &&
      each.status !== 'failed' &&
      each.status !== 'processed',
  );
  const owedMinor = flag.amountMinor - (await processedMinorOf(db, attempt));
  return { flag, debt: { payment, attempt, owedMinor, underWay } };
}

/** Gives the refund to follow, if there is anything to pay back. */
async function reservePayBack(
  tx: PaymentTx,
  seen: PaymentFlag,
  caller: SignedInCaller,
): Promise<string | undefined> {
  const { flag, debt } = await lockFlag(tx.db, seen);
  if (flag.resolution === 'settled') throw new ApiError('already_resolved');
  if (!debt) throw new ApiError('not_our_payment');
  const { payment, attempt, owedMinor, underWay } = debt;
  if (underWay || flag.resolution === 'paid_back') return underWay?.id;
  await assertNotDisputed(tx.db, payment.id);
  const id = tx.ids.uuid();
  await holdRefund(tx, payment, attempt, { id, amountMinor: owedMinor, reason: null }, caller);
  await tx.db
    .update(paymentFlags)
    .set({ resolvedBy: caller.principal.personId })
    .where(eq(paymentFlags.id, flag.id));
  return id;
}

/** Pays back what is still owed. Safe to repeat and to race. The flag closes when the money has gone. */
export async function payBack(
  ctx: PaymentContext,
  flag: PaymentFlag,
  caller: SignedInCaller,
): Promise<void> {
  const refundId = await inTransaction(ctx, (tx) => reservePayBack(tx, flag, caller));
  if (refundId !== undefined) await followRefund(ctx, refundId, 'urgent');
}

/** Closes a flag whose money stays where it is. It is no longer owed, and is still not giving. */
export function closeFlagWithoutRefund(
  ctx: PaymentContext,
  seen: PaymentFlag,
  note: string,
  caller: SignedInCaller,
): Promise<void> {
  const resolvedBy = caller.principal.personId;
  return inTransaction(ctx, async (tx) => {
    const { flag, debt } = await lockFlag(tx.db, seen);
    if (flag.note === note && flag.resolvedBy === resolvedBy) return;
    if (flag.resolvedAt !== null) throw new ApiError('already_resolved');
    if (debt?.underWay) throw new ApiError('refund_under_way');
    const { id, reference, currency } = flag;
    if (debt) {
      const { payment, attempt, owedMinor } = debt;
      await assertNotDisputed(tx.db, payment.id);
      await postAgainstOwed(tx, payment, attempt, {
        source: `settled:${reference}`,
        kind: 'owed_back_settled',
        lines: [debit('owed_back', owedMinor), credit('settled_otherwise', owedMinor)],
      });
      await publishAttemptChange(tx, reference);
    } else await publishChange(tx, 'church', 'admins');
    await tx.db
      .update(paymentFlags)
      .set({ resolution: 'settled', note, resolvedBy, resolvedAt: tx.clock.now() })
      .where(eq(paymentFlags.id, id));
    // The note may name the payer, so it stays out of the audit.
    await auditStaff(tx, caller, {
      action: 'payment.resolved',
      subjectId: flag.paymentId ?? reference,
      churchId: debt?.payment.churchId,
      before: { status: 'open' },
      after: { status: 'settled', amount_minor: debt?.owedMinor ?? flag.amountMinor, currency },
    });
  });
}
