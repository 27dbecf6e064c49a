import { asc, eq, inArray, type SQLWrapper } from 'drizzle-orm';
import { wasPaid, type PaymentStatus, type Reason } from '#common/payments/status.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { together } from '#server/platform/db/lookup.ts';
import { findRow, updateRow } from '#server/platform/db/row-queries.ts';
import { statusOf } from './attempt-rules.ts';
import { purposeFor, type PaymentTx } from './purpose.ts';
import { attempts, payments, type Attempt, type Payment } from './tables/payments.ts';

export function attemptReference(payment: Pick<Payment, 'reference'>, number: number): string {
  return `${payment.reference}-${number}`;
}

export function findPayment(db: Db, reference: string): Promise<Payment | undefined> {
  return findRow(db, payments, payments.reference, reference);
}

/** Every change to a payment or its attempts starts here, so that changes never interleave. */
export async function lockPayment(tx: Db, id: string): Promise<Payment> {
  return onlyRow([await findRow(tx, payments, payments.id, id, 'no key update')]);
}

export interface Held {
  payment: Payment;
  attempt: Attempt;
}

/** Like `lockPayment`, with one of its attempts as it then stands. */
export async function lockAttempt(tx: Db, { paymentId, reference }: Attempt): Promise<Held> {
  // The payment is locked first.
  const [payment, attempt] = await together(() => [
    lockPayment(tx, paymentId),
    findRow(tx, attempts, attempts.reference, reference, 'no key update'),
  ]);
  return { payment, attempt: onlyRow([attempt]) };
}

export function findAttempt(db: Db, reference: string): Promise<Attempt | undefined> {
  return findRow(db, attempts, attempts.reference, reference);
}

export async function getAttempt(db: Db, reference: string): Promise<Attempt> {
  return onlyRow([await findAttempt(db, reference)]);
}

export function currentAttempt(db: Db, payment: Payment): Promise<Attempt> {
  return getAttempt(db, attemptReference(payment, payment.attemptNumber));
}

export function attemptsOf(db: Db, paymentId: string): Promise<Attempt[]> {
  const ofPayment = eq(attempts.paymentId, paymentId);
  return db.select().from(attempts).where(ofPayment).orderBy(asc(attempts.number));
}

export function updateAttempt(
  db: Db,
  { reference }: Attempt,
  changes: Partial<Attempt>,
): Promise<Attempt> {
  return updateRow(db, attempts, reference, changes);
}

export function updatePayment(
  db: Db,
  { id }: Payment,
  changes: Partial<Payment>,
): Promise<Payment> {
  return updateRow(db, payments, id, changes);
}

export async function setStatus(
  tx: PaymentTx,
  payment: Payment,
  status: PaymentStatus,
  reason: Reason | null,
): Promise<void> {
  if (payment.status === status && payment.reason === reason) return;
  const changed = await updatePayment(tx.db, payment, { status, reason });
  if (payment.status !== status) await purposeFor(tx, payment).statusChanged(tx, changed);
}

/** Only money arriving can change a payment that is paid or cancelled. */
export function isSettled({ status }: Payment): boolean {
  return wasPaid(status) || status === 'cancelled';
}

/** Changes an attempt. An open payment's status follows its latest one. */
export async function moveAttempt(
  tx: PaymentTx,
  payment: Payment,
  attempt: Attempt,
  changes: Partial<Attempt>,
): Promise<Attempt> {
  const moved = await updateAttempt(tx.db, attempt, changes);
  if (moved.number === payment.attemptNumber && !isSettled(payment)) {
    await setStatus(tx, payment, statusOf(moved), moved.reason);
    const stuck = moved.state === 'checkout' || (moved.state === 'failed' && !moved.checkoutUrl);
    if (stuck && !moved.attended && moved.state !== attempt.state) {
      await purposeFor(tx, payment).needsPayer(
        tx,
        payment,
        moved.state === 'checkout' ? 'challenged' : 'failed',
      );
    }
  }
  return moved;
}

export async function erasePayerContacts(db: Db, paymentIds: string[] | SQLWrapper): Promise<void> {
  await db.update(payments).set({ payerEmail: null }).where(inArray(payments.id, paymentIds));
  await db.update(attempts).set({ phone: null }).where(inArray(attempts.paymentId, paymentIds));
}

/**
 * Stops any further attempt, and says whether that changed anything. A prompt or checkout page
 * that is already out cannot be recalled, so it stays watched: if it is paid, the money counts.
 */
export async function cancelPayment(
  tx: PaymentTx,
  paymentId: string,
  reason: 'cancelled_by_giver' | 'lapsed',
): Promise<boolean> {
  const payment = await lockPayment(tx.db, paymentId);
  const stillResting = payment.status === 'awaiting_giver' && payment.lapsesAt <= tx.clock.now();
  if (isSettled(payment) || (reason === 'lapsed' && !stillResting)) return false;
  await setStatus(tx, payment, 'cancelled', reason);
  return true;
}
