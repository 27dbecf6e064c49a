import { eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { addMs, clamp, HOUR_MS, SECOND_MS } from '#common/platform/durations.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { readEveryPage, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { GatewayRefund, GatewayFailure } from '#server/providers/gateway.ts';
import { failRefund, postRefund } from './end-refund.ts';
import { claimListPoll } from './gateway-polls.ts';
import { getAttempt, lockPayment } from './payment-store.ts';
import { purposeFor, type PaymentContext, type PaymentTx } from './purpose.ts';
import { publishAttemptChange, refundsOf, updateRefund } from './refund-store.ts';
import { attempts, refunds, type Attempt, type RefundRow } from './tables/payments.ts';

/** A refund takes days, so it is asked about ever more rarely. */
function nextRefundCheckAt({ createdAt }: RefundRow, now: Date): Date {
  return addMs(now, clamp((now.getTime() - createdAt.getTime()) / 4, 10 * SECOND_MS, 6 * HOUR_MS));
}

/** What the gateway keeps with a refund of ours, so that we know it again, also after a restore. */
export function refundNoteOf({ id, partId }: RefundRow): string {
  return partId === null ? id : `${id}/${partId}`;
}

function readNote(note: string | null): { id?: string; partId?: string } {
  const [id, partId] = z.array(z.uuid()).max(2).safeParse(note?.split('/')).data ?? [];
  return { id, partId };
}

/** Which of ours a refund at the gateway is: by its id, our note or its dispute. */
function findKnown(known: RefundRow[], found: GatewayRefund): RefundRow | undefined {
  const unlinked = known.filter((each) => each.gatewayRefundId === null);
  const alike = unlinked.filter((each) => each.amountMinor === found.amountMinor);
  const { id: notedId } = readNote(found.note);
  const unexplained = found.disputeId === null && !known.some(({ id }) => id === notedId);
  return (
    known.find((each) => each.gatewayRefundId === found.refundId) ??
    unlinked.find(
      (each) =>
        each.id === notedId ||
        (found.disputeId !== null && each.gatewayDisputeId === found.disputeId),
    ) ??
    // With nothing else to go by, taking one for the other is safer than paying back twice.
    alike.find((each) => each.origin === 'dispute' && unexplained) ??
    alike.find(
      (each) =>
        unexplained &&
        found.note === null &&
        each.sentAt !== null &&
        each.status !== 'failed' &&
        each.status !== 'processed',
    )
  );
}

/** One of ours whose row was lost gets its id again, so that a repeat of its request is known for one. */
async function identify(
  tx: PaymentTx,
  { note, disputeId }: GatewayRefund,
): Promise<Pick<RefundRow, 'id' | 'origin'> & { partId?: string }> {
  const { id, partId } = readNote(note);
  if (id && !(await findRow(tx.db, refunds, refunds.id, id)))
    return { id, partId, origin: 'staff' };
  return { id: tx.ids.uuid(), origin: disputeId === null ? 'gateway' : 'dispute' };
}

/** Acts on what the gateway says of one refund, ours or one made in its dashboard. Safe to repeat. */
export async function recordRefund(
  tx: PaymentTx,
  attempt: Attempt,
  found: GatewayRefund,
): Promise<void> {
  const now = tx.clock.now();
  const payment = await lockPayment(tx.db, attempt.paymentId);
  const all = await refundsOf(tx.db, payment.id);
  const known = findKnown(
    all.filter((each) => each.attemptReference === attempt.reference),
    found,
  );
  const { refundId: gatewayRefundId, amountMinor, status } = found;
  if (!known && (status === 'failed' || amountMinor === 0)) return;
  // A payout may have deducted it before we heard of it, and is explained only by refunds older than itself.
  const heardAt = known?.createdAt ?? now;
  const createdAt = found.createdAt && found.createdAt < heardAt ? found.createdAt : heardAt;
  if (known?.status === 'processed') {
    await updateRefund(tx.db, known.id, { gatewayRefundId, createdAt });
    return;
  }
  // Answers can overtake each other, so only money reopens a refund that the gateway has failed.
  if (known?.failure === 'gateway_failed' && status !== 'processed') return;

  const refund = known
    ? await updateRefund(tx.db, known.id, { gatewayRefundId, amountMinor, createdAt })
    : onlyRow(
        await tx.db
          .insert(refunds)
          .values({
            ...(await identify(tx, found)),
            paymentId: payment.id,
            attemptReference: attempt.reference,
            gatewayRefundId,
            gatewayDisputeId: found.disputeId,
            amountMinor,
            status: 'pending',
            createdAt,
          })
          .returning(),
      );
  if (status === 'processed') return postRefund(tx, attempt, refund);
  if (status === 'failed') return failRefund(tx, payment, refund, 'gateway_failed');

  await updateRefund(tx.db, refund.id, {
    status,
    failure: null,
    nextCheckAt: nextRefundCheckAt(refund, now),
  });
  if (known?.status === status) return;
  await recordAudit(tx, {
    action: 'refund.changed',
    subjectId: refund.id,
    churchId: payment.churchId,
    before: known && { status: known.status },
    after: { status, amount_minor: amountMinor },
  });
  await publishAttemptChange(tx, attempt.reference);
  await purposeFor(tx, payment).refundChanged?.(tx, payment);
}

/** Brings an attempt's refunds up to date. Gives false if the gateway could not be asked. */
export async function syncRefunds(
  ctx: PaymentContext,
  reference: string,
  priority: Priority = 'urgent',
): Promise<boolean> {
  const attempt = await getAttempt(ctx.db, reference);
  const { transactionId } = attempt;
  if (transactionId === null) return false;
  const answer = await readEveryPage(ctx, 'refunds', priority, (gateway, page) =>
    gateway.listRefunds(transactionId, page),
  );
  if (answer.kind !== 'ok') return false;
  for (const found of answer.value)
    await inTransaction(ctx, (tx) => recordRefund(tx, attempt, found));
  return true;
}

/** Takes in the refunds that the gateway has and we do not. Gives what stopped it. */
export async function importRefundsSince(
  ctx: PaymentContext,
  since: Date,
): Promise<GatewayFailure | null> {
  const answer = await readEveryPage(ctx, 'refunds', 'background', (gateway, page) =>
    gateway.listRecentRefunds(since, page),
  );
  if (answer.kind !== 'ok') return answer;

  const listed = answer.value.filter(({ status }) => status !== 'failed');
  const known = await ctx.db
    .select({ refundId: refunds.gatewayRefundId })
    .from(refunds)
    .where(
      sql`${refunds.gatewayRefundId} = any(${sql.param(listed.map(({ refundId }) => refundId))})`,
    );
  const knownIds = new Set(known.map(({ refundId }) => refundId));
  const unreported = listed.filter(({ refundId }) => !knownIds.has(refundId));
  await eachAtMost(1, unreported, ctx.log, async (found) => {
    const paidBy = eq(attempts.transactionId, found.transactionId ?? '');
    const [attempt] = await ctx.db.select().from(attempts).where(paidBy);
    if (attempt) await inTransaction(ctx, (tx) => recordRefund(tx, attempt, found));
  });
  return null;
}

/** Finds the refunds that were made in the gateway's dashboard, and whose webhook was lost. */
export async function findUnreportedRefunds(ctx: PaymentContext): Promise<void> {
  const since = await claimListPoll(ctx, 'refunds');
  if (since) await importRefundsSince(ctx, since);
}
