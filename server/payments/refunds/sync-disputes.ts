import { eq } from 'drizzle-orm';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { idsOfPlace } from '#server/churches/core/find-church.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { alertStaff } from '#server/identity/core/notify.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { takeLongestDue, type Lease } from '#server/platform/jobs/lease.ts';
import { callGateway, readEveryPage, type Priority } from '#server/platform/limits/call-gateway.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { GatewayDispute, GatewayFailure } from '#server/providers/gateway.ts';
import { tookMoney } from '../core/attempt-rules.ts';
import { checkAttempt } from '../core/check-attempt.ts';
import { postRefund, processedMinorOf } from '../core/end-refund.ts';
import { claimListPoll } from '../core/gateway-polls.ts';
import { findAttempt, getAttempt, lockPayment } from '../core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '../core/purpose.ts';
import { noticeForStaff, placeOfAttempt, refundsOf } from '../core/refund-store.ts';
import { disputes, refunds, type Attempt } from '../core/tables/payments.ts';

const RECHECK_MS = 10 * MINUTE_MS;
const SWEEP_SIZE = 50;
const LEASE: Lease<typeof disputes> = {
  table: disputes,
  key: disputes.id,
  until: 'nextCheckAt',
  ms: RECHECK_MS,
  only: eq(disputes.status, 'open'),
};

/** Takes the disputed amount off the payment, unless the gateway's own refund for it already has. */
async function reverse(
  tx: PaymentTx,
  attempt: Attempt,
  { disputeId, amountMinor: disputedMinor }: GatewayDispute,
): Promise<void> {
  const known = (await refundsOf(tx.db, attempt.paymentId)).find(
    (each) => each.gatewayDisputeId === disputeId,
  );
  if (known?.status === 'processed') return;
  if (known) return postRefund(tx, attempt, known);
  const amountMinor = Math.min(
    disputedMinor,
    (attempt.paidMinor ?? 0) - (await processedMinorOf(tx.db, attempt)),
  );
  if (amountMinor <= 0) return;
  const row = {
    id: tx.ids.uuid(),
    paymentId: attempt.paymentId,
    attemptReference: attempt.reference,
    gatewayDisputeId: disputeId,
    amountMinor,
    createdAt: tx.clock.now(),
  };
  await postRefund(
    tx,
    attempt,
    onlyRow(
      await tx.db
        .insert(refunds)
        .values({ ...row, status: 'pending', origin: 'dispute' })
        .returning(),
    ),
  );
}

export async function recordDispute(
  tx: PaymentTx,
  attempt: Attempt,
  found: GatewayDispute,
): Promise<void> {
  const now = tx.clock.now();
  const payment = await lockPayment(tx.db, attempt.paymentId);
  const { disputeId: gatewayDisputeId, status, category, dueAt } = found;
  const known = await findRow(tx.db, disputes, disputes.gatewayDisputeId, gatewayDisputeId);
  // A bank can still overturn one that was won or closed. Nothing undoes one that was lost.
  if (known?.status === 'lost' || (known?.resolvedAt && status !== 'lost')) return;

  const open = status === 'open';
  const amountMinor = found.amountMinor || payment.amountMinor;
  const facts = {
    status,
    amountMinor,
    category,
    dueAt,
    resolvedAt: open ? null : now,
    nextCheckAt: open ? addMs(now, RECHECK_MS) : null,
  };
  const place = await placeOfAttempt(tx.db, attempt.reference);
  const id = known?.id ?? tx.ids.uuid();
  await tx.db
    .insert(disputes)
    .values({ ...facts, ...place, id, gatewayDisputeId, paymentId: payment.id, openedAt: now })
    .onConflictDoUpdate({ target: disputes.id, set: facts });
  if (known?.status === status) return;

  await recordAudit(tx, {
    action: `dispute.${open ? 'opened' : status}`,
    subjectId: id,
    churchId: place.churchId,
    after: { payment_id: payment.id, amount_minor: amountMinor },
  });
  if (open) {
    const notice = await noticeForStaff(tx, payment, amountMinor);
    for (const account of await staffOf(tx.db, place.churchId, 'refund'))
      await alertStaff(tx, account, 'dispute_opened', notice);
  }
  await publishToChurches(tx, idsOfPlace(place));
  await publishChange(tx, 'church', 'admins');
  if (status === 'lost') await reverse(tx, attempt, { ...found, amountMinor });
}

async function importDispute(
  ctx: PaymentContext,
  found: GatewayDispute,
  priority: Priority,
): Promise<boolean> {
  const known = await findAttempt(ctx.db, found.reference);
  if (!known) return true;
  if (!tookMoney(known) && (await checkAttempt(ctx, known, priority)) !== 'paid') return false;
  const attempt = await getAttempt(ctx.db, found.reference);
  await inTransaction(ctx, (tx) => recordDispute(tx, attempt, found));
  return true;
}

/** Asks the gateway how a dispute stands, and acts on it. Gives false if it could not be asked. */
export async function syncDispute(
  ctx: PaymentContext,
  disputeId: string,
  priority: Priority,
): Promise<boolean> {
  const answer = await callGateway(ctx, 'disputes', priority, (gateway) =>
    gateway.getDispute(disputeId),
  );
  return answer.kind === 'ok' && importDispute(ctx, answer.value, priority);
}

/** One list for the whole installation finds the disputes whose webhook was lost. Gives what stopped it. */
export async function importDisputesSince(
  ctx: PaymentContext,
  since: Date,
): Promise<GatewayFailure | null> {
  const answer = await readEveryPage(ctx, 'disputes', 'background', (gateway, page) =>
    gateway.listDisputes(since, page),
  );
  if (answer.kind !== 'ok') return answer;
  await eachAtMost(1, answer.value, ctx.log, (found) => importDispute(ctx, found, 'background'));
  return null;
}

export async function sweepDisputes(ctx: PaymentContext): Promise<void> {
  const due = await takeLongestDue(ctx, LEASE, SWEEP_SIZE);
  await eachAtMost(1, due, ctx.log, (dispute) =>
    syncDispute(ctx, dispute.gatewayDisputeId, 'background'),
  );
  const since = await claimListPoll(ctx, 'disputes');
  if (since) await importDisputesSince(ctx, since);
}
