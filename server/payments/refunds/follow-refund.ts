import { addMs, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { msPassedSince } from '#server/platform/clock.ts';
import { inTransaction } from '#server/platform/context.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { longestDue, takeLease, type Lease } from '#server/platform/jobs/lease.ts';
import { callGateway, type Priority } from '#server/platform/limits/call-gateway.ts';
import { isFirstPaidBack } from '../core/duplicate-payments.ts';
import { markRefundInDoubt, failRefund } from '../core/end-refund.ts';
import { getAttempt, lockPayment } from '../core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '../core/purpose.ts';
import { getRefund, isDisputed, refundsOf, updateRefund } from '../core/refund-store.ts';
import { recordRefund, refundNoteOf, syncRefunds } from '../core/sync-refunds.ts';
import { refunds, type Payment, type RefundRow } from '../core/tables/payments.ts';

const SWEEP_SIZE = 50;
/** If the gateway cannot say, or this process dies, the refund falls due again after this. */
const LEASE: Lease<typeof refunds> = {
  table: refunds,
  key: refunds.id,
  until: 'nextCheckAt',
  ms: MINUTE_MS,
};
const RETRY_MS = 5 * SECOND_MS;
/** A refund that could not even be sent for this long gives its amount back. */
const PATIENCE_MS = DAY_MS;
/** How long the gateway's list is watched for a refund that got no answer. */
const ASK_A_PERSON_MS = 30 * MINUTE_MS;

/** Changes a refund that the gateway is not known to have, unless news has overtaken what was read. */
function whileUnconfirmed<Result>(
  ctx: PaymentContext,
  seen: RefundRow,
  work: (tx: PaymentTx, payment: Payment, refund: RefundRow) => Promise<Result>,
): Promise<Result | undefined> {
  return inTransaction(ctx, async (tx) => {
    const payment = await lockPayment(tx.db, seen.paymentId);
    const refund = await getRefund(tx.db, seen.id);
    const unchanged = refund.sentAt?.getTime() === seen.sentAt?.getTime();
    return refund.status === 'pending' && refund.gatewayRefundId === null && unchanged
      ? work(tx, payment, refund)
      : undefined;
  });
}

async function send(ctx: PaymentContext, before: RefundRow, priority: Priority): Promise<void> {
  const sent = await whileUnconfirmed(ctx, before, (tx) =>
    updateRefund(tx.db, before.id, { sentAt: tx.clock.now() }),
  );
  if (!sent) return;
  const { id, amountMinor, attemptReference: reference } = sent;
  const attempt = await getAttempt(ctx.db, reference);
  const answer = await callGateway(ctx, 'create_refund', priority, (gateway) =>
    gateway.createRefund({
      reference,
      amountMinor,
      currency: attempt.paidCurrency ?? '',
      note: refundNoteOf(sent),
    }),
  );
  if (answer.kind === 'ok') {
    await inTransaction(ctx, (tx) => recordRefund(tx, attempt, { ...answer.value, note: id }));
    return;
  }
  if (answer.kind === 'unknown') await syncRefunds(ctx, reference, priority);

  await whileUnconfirmed(ctx, sent, async (tx, payment, refund) => {
    const now = tx.clock.now();
    if (answer.kind === 'not_found') return failRefund(tx, payment, refund, 'unknown_to_gateway');
    if (answer.kind === 'refused')
      return failRefund(tx, payment, refund, 'gateway_refused', answer.message);
    const noEffect = answer.kind === 'busy' || answer.kind === 'unreachable';
    const waitMs = answer.kind === 'busy' ? answer.retryAfterMs : RETRY_MS;
    await updateRefund(tx.db, id, {
      sentAt: noEffect ? before.sentAt : refund.sentAt,
      nextCheckAt: addMs(now, waitMs),
    });
  });
}

/** The gateway does not notice a repeat, so one that got no answer is never sent again. It is looked for, and then put to a person. */
async function lookFor(ctx: PaymentContext, refund: RefundRow, priority: Priority): Promise<void> {
  if (refund.failure === 'unanswered')
    await updateRefund(ctx.db, refund.id, { nextCheckAt: addMs(ctx.clock.now(), HOUR_MS) });
  if (!(await syncRefunds(ctx, refund.attemptReference, priority))) return;
  if (msPassedSince(ctx.clock, refund.sentAt) < ASK_A_PERSON_MS) return;
  await whileUnconfirmed(ctx, refund, (tx, payment, current) =>
    markRefundInDoubt(tx, payment, current),
  );
}

async function mayBeSent(
  ctx: PaymentContext,
  refund: RefundRow,
  priority: Priority,
): Promise<boolean> {
  const { paymentId, attemptReference, origin } = refund;
  if (await isRecovering(ctx.db)) return false;
  // A row that has waited may be from a backup, and have been sent since.
  if (priority !== 'urgent' && !(await syncRefunds(ctx, attemptReference, priority))) return false;
  if (origin !== 'automatic') return true;
  return !(await isDisputed(ctx.db, paymentId)) && !(await isFirstPaidBack(ctx.db, paymentId));
}

/** Takes a refund that is due one step on. */
export async function followRefund(
  ctx: PaymentContext,
  id: string,
  priority: Priority,
): Promise<void> {
  const now = ctx.clock.now();
  const refund = await takeLease(ctx, LEASE, id);
  if (!refund) return;

  if (refund.sentAt !== null || refund.gatewayRefundId !== null)
    return lookFor(ctx, refund, priority);
  const sendable = await mayBeSent(ctx, refund, priority);
  if (addMs(refund.createdAt, PATIENCE_MS) <= now) {
    await whileUnconfirmed(ctx, refund, (tx, payment, current) =>
      failRefund(tx, payment, current, 'gateway_unavailable'),
    );
  } else if (sendable) await send(ctx, refund, priority);
}

export async function sweepRefunds(ctx: PaymentContext): Promise<void> {
  const due = await longestDue(ctx, LEASE, SWEEP_SIZE);
  await eachAtMost(4, due, ctx.log, ({ id }) => followRefund(ctx, id, 'background'));
}

/** For a caller who is waiting: sends at once what the sweeper would. */
export async function followRefundsOf(ctx: PaymentContext, paymentId: string): Promise<void> {
  for (const { id, nextCheckAt } of await refundsOf(ctx.db, paymentId))
    if (nextCheckAt) await followRefund(ctx, id, 'urgent');
}
