import type { ShownRefund } from '#common/payments/api/refunds.ts';
import { isInDoubt } from '#common/payments/refunds.ts';
import { canAccessRecord } from '#server/churches/core/church-scope.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { lockPayment } from '../core/payment-store.ts';
import { purposeFor, type PaymentContext } from '../core/purpose.ts';
import {
  publishAttemptChange,
  getRefund,
  placeOfAttempt,
  updateRefund,
} from '../core/refund-store.ts';
import { syncRefunds } from '../core/sync-refunds.ts';
import { refunds, type RefundRow } from '../core/tables/payments.ts';

/**
 * Ends a refund that got no answer, on a person's word that the gateway does not have it, so that a new
 * one can be made. The gateway is asked once more, and one that has turned up is left as it stands. Safe to repeat.
 */
export async function releaseRefund(
  ctx: PaymentContext,
  seen: RefundRow,
  caller: SignedInCaller,
): Promise<RefundRow> {
  if (seen.failure !== 'unanswered') throw new ApiError('refund_not_in_doubt');
  if (!(await syncRefunds(ctx, seen.attemptReference))) throw new ApiError('gateway_unavailable');
  return inTransaction(ctx, async (tx) => {
    const payment = await lockPayment(tx.db, seen.paymentId);
    const refund = await getRefund(tx.db, seen.id);
    const { id, status, failure } = refund;
    if (!isInDoubt(refund)) return refund;
    await auditStaff(tx, caller, {
      action: 'refund.withdrawn',
      subjectId: id,
      churchId: payment.churchId,
      before: { status },
      after: { status: 'failed', failure },
    });
    await publishAttemptChange(tx, refund.attemptReference);
    await purposeFor(tx, payment).refundChanged?.(tx, payment);
    return updateRefund(tx.db, id, { status: 'failed', nextCheckAt: null });
  });
}

export async function releaseAuthorizedRefund(
  ctx: PaymentContext,
  id: string,
  caller: SignedInCaller,
): Promise<Pick<ShownRefund, '_id' | 'status' | 'failure'>> {
  const seen = await findRow(ctx.db, refunds, refunds.id, id);
  const record = seen && {
    ...(await placeOfAttempt(ctx.db, seen.attemptReference)),
    id: seen.paymentId,
  };
  if (!record || !canAccessRecord(caller.principal, 'Refund:CanCreate', record))
    throw new ApiError('not_found', { field: 'id' });
  const { status, failure } = await releaseRefund(ctx, seen, caller);
  return { _id: id, status, failure: failure ?? undefined };
}
