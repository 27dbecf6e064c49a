import type { RefundFailure } from '#common/payments/api/refunds.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { sum } from '#common/platform/money/split.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { alertStaff, notify } from '#server/identity/core/notify.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { Db } from '#server/platform/db/database.ts';
import { alertAdmins } from './alert-admins.ts';
import { recordGivenBack } from './owed-back.ts';
import { lockPayment, updatePayment } from './payment-store.ts';
import { purposeFor, type PaymentTx } from './purpose.ts';
import { publishAttemptChange, noticeForStaff, refundsOf, updateRefund } from './refund-store.ts';
import type { Attempt, Payment, RefundRow } from './tables/payments.ts';

/** Posts a refund whose money has gone back. The payment is locked. */
export async function postRefund(
  tx: PaymentTx,
  attempt: Attempt,
  { id, amountMinor, partId }: RefundRow,
): Promise<void> {
  const payment = await lockPayment(tx.db, attempt.paymentId);
  const paidMinor = attempt.paidMinor ?? 0;
  const refundedMinor = (await processedMinorOf(tx.db, attempt)) + amountMinor;
  if (refundedMinor > paidMinor) {
    tx.log.error({ refund_id: id }, 'The gateway refunded more than was paid');
    await updateRefund(tx.db, id, {
      status: 'needs_attention',
      nextCheckAt: addMs(tx.clock.now(), DAY_MS),
    });
    return;
  }
  await updateRefund(tx.db, id, { status: 'processed', failure: null, nextCheckAt: null });

  const refund = { source: `refund:${id}`, amountMinor, partId };
  if (attempt.state === 'owed_back') {
    await recordGivenBack(tx, payment, attempt, refund, refundedMinor === paidMinor);
    const from = { currency: attempt.paidCurrency ?? payment.currency, phone: attempt.phone };
    await purposeFor(tx, payment).paidBack(tx, payment, { ...refund, ...from });
    return;
  }
  const status = refundedMinor >= payment.amountMinor ? 'refunded' : 'success';
  const changed = await updatePayment(tx.db, payment, { status, refundedMinor });
  await purposeFor(tx, payment).refunded(tx, changed, refund);
}

export async function processedMinorOf(db: Db, { paymentId, reference }: Attempt): Promise<number> {
  const all = await refundsOf(db, paymentId);
  return sum(
    all
      .filter((each) => each.attemptReference === reference && each.status === 'processed')
      .map((each) => each.amountMinor),
  );
}

/** Asks those who may refund about one that got no answer and is not listed. It stays reserved. */
export async function markRefundInDoubt(
  tx: PaymentTx,
  payment: Payment,
  refund: RefundRow,
): Promise<void> {
  const { id, amountMinor, status } = refund;
  const { churchId } = payment;
  const doubted = { status: 'needs_attention', failure: 'unanswered' } as const;
  await updateRefund(tx.db, id, doubted);
  await recordAudit(tx, {
    action: 'refund.changed',
    subjectId: id,
    churchId,
    before: { status },
    after: doubted,
  });
  const notice = await noticeForStaff(tx, payment, amountMinor);
  const pages = purposeFor(tx, payment).pagesOf(payment);
  const staff = pages.church ? await staffOf(tx.db, churchId, 'refund') : [];
  for (const account of staff) await alertStaff(tx, account, 'refund_in_doubt', notice);
  if (staff.length === 0)
    await alertAdmins(tx, 'refund_in_doubt', { ...notice, link: pages.admin });
  await publishAttemptChange(tx, refund.attemptReference);
  await purposeFor(tx, payment).refundChanged?.(tx, payment);
}

/** Releases what a refund held, and tells those who may refund. The payment is locked. */
export async function failRefund(
  tx: PaymentTx,
  payment: Payment,
  refund: RefundRow,
  failure: RefundFailure,
  gatewayText: string | null = null,
): Promise<void> {
  const { id, amountMinor, status } = refund;
  const { churchId } = payment;
  await updateRefund(tx.db, id, { status: 'failed', failure, gatewayText, nextCheckAt: null });
  await recordAudit(tx, {
    action: 'refund.failed',
    subjectId: id,
    churchId,
    before: { status },
    after: { status: 'failed', failure },
  });
  const notice = await noticeForStaff(tx, payment, amountMinor);
  const pages = purposeFor(tx, payment).pagesOf(payment);
  const staff = pages.church ? await staffOf(tx.db, churchId, 'refund') : [];
  for (const account of staff) await notify(tx, account.id, 'refund_failed', notice);
  await publishAttemptChange(tx, refund.attemptReference);
  await purposeFor(tx, payment).refundChanged?.(tx, payment);
}
