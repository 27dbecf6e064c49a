import { and, asc, eq, inArray, type SQLWrapper } from 'drizzle-orm';
import { sum } from '#common/platform/money/split.ts';
import { ledgerEntries } from '#server/books/core/tables/ledger.ts';
import { getChurch, idsOfPlace, placeOn, type Place } from '#server/churches/core/find-church.ts';
import { amountValues, type Notice } from '#server/identity/core/notify.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { purposeFor, type PaymentTx } from './purpose.ts';
import {
  disputes,
  refunds,
  type Attempt,
  type Payment,
  type RefundRow,
} from './tables/payments.ts';

export function refundsOf(db: Db, paymentId: string): Promise<RefundRow[]> {
  return db
    .select()
    .from(refunds)
    .where(eq(refunds.paymentId, paymentId))
    .orderBy(asc(refunds.createdAt), asc(refunds.id));
}

export async function getRefund(db: Db, id: string): Promise<RefundRow> {
  return onlyRow(await db.select().from(refunds).where(eq(refunds.id, id)));
}

export async function updateRefund(
  db: Db,
  id: string,
  changes: Partial<RefundRow>,
): Promise<RefundRow> {
  return onlyRow(await db.update(refunds).set(changes).where(eq(refunds.id, id)).returning());
}

export async function eraseRefundReasons(db: Db, paymentIds: SQLWrapper): Promise<void> {
  await db.update(refunds).set({ reason: null }).where(inArray(refunds.paymentId, paymentIds));
}

/** What may still be asked back of the attempt that paid. Refunds on their way count as made. */
export function refundableMinorOf(payment: Payment, paid: Attempt, all: RefundRow[]): number {
  if (paid.state !== 'paid') return 0;
  const held = all.filter(
    (each) => each.attemptReference === paid.reference && each.status !== 'failed',
  );
  return Math.max(payment.amountMinor - sum(held.map((each) => each.amountMinor)), 0);
}

/** What may still be asked back of one part of a payment, which has `leftMinor` after the refunds that are processed. */
export function refundableOfPart(partId: string, leftMinor: number, all: RefundRow[]): number {
  const onTheirWay = all.filter(
    (each) => each.partId === partId && each.status !== 'failed' && each.status !== 'processed',
  );
  return Math.max(leftMinor - sum(onTheirWay.map((each) => each.amountMinor)), 0);
}

/** Where the money of an attempt was posted. */
export async function placeOfAttempt(db: Db, reference: string): Promise<Place> {
  return placeOn(
    onlyRow(
      await db
        .select()
        .from(ledgerEntries)
        .where(eq(ledgerEntries.source, `attempt:${reference}`)),
    ),
  );
}

export async function publishAttemptChange(tx: LocalContext, reference: string): Promise<void> {
  await publishToChurches(tx, idsOfPlace(await placeOfAttempt(tx.db, reference)));
  await publishChange(tx, 'church', 'admins');
}

export async function noticeForStaff(
  tx: PaymentTx,
  payment: Payment,
  amountMinor: number,
): Promise<Notice> {
  const { name } = await getChurch(tx.db, payment.churchId);
  return {
    values: { ...amountValues(amountMinor, payment.currency), church: name },
    link: purposeFor(tx, payment).pagesOf(payment).church ?? '/church/disputes',
  };
}

export async function isDisputed(db: Db, paymentId: string): Promise<boolean> {
  return (
    (await db.$count(
      disputes,
      and(eq(disputes.paymentId, paymentId), eq(disputes.status, 'open')),
    )) > 0
  );
}

type NewRefund = Pick<RefundRow, 'id' | 'amountMinor' | 'reason'> &
  Partial<Pick<RefundRow, 'origin' | 'partId'>>;

/** Holds an amount of an attempt's money for a refund, which is then due to be sent. The payment is locked. */
export async function holdRefund(
  tx: LocalContext,
  payment: Payment,
  attempt: Attempt,
  { id, amountMinor, reason, partId, origin = 'staff' }: NewRefund,
  caller: SignedInCaller | undefined,
): Promise<void> {
  const now = tx.clock.now();
  await tx.db.insert(refunds).values({
    id,
    paymentId: payment.id,
    attemptReference: attempt.reference,
    partId,
    amountMinor,
    status: 'pending',
    origin,
    reason,
    requestedBy: caller?.principal.personId,
    nextCheckAt: now,
    createdAt: now,
  });
  await auditStaff(tx, caller, {
    action: 'refund.requested',
    subjectId: id,
    churchId: payment.churchId,
    after: { payment_id: payment.id, amount_minor: amountMinor, currency: attempt.paidCurrency },
  });
  await publishAttemptChange(tx, attempt.reference);
}
