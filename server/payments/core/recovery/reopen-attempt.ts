import { and, eq } from 'drizzle-orm';
import { addMs } from '#common/platform/durations.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { findRow, addRow } from '#server/platform/db/row-queries.ts';
import { LAPSE_AFTER_MS } from '../open-payment.ts';
import {
  findAttempt,
  findPayment,
  lockPayment,
  moveAttempt,
  updatePayment,
} from '../payment-store.ts';
import { purposeFor, type PaymentTx } from '../purpose.ts';
import {
  attempts,
  paymentFlags,
  payments,
  type Attempt,
  type Payment,
} from '../tables/payments.ts';
import { savedMethods } from '../tables/saved-methods.ts';
import type { ChargeRecord, LostPayment } from './charge-record.ts';

/** Writes a lost payment again. Its attempts follow, in the same transaction. */
export function reopenPayment(tx: LocalContext, lost: LostPayment): Promise<Payment> {
  return addRow(tx.db, payments, {
    ...lost,
    status: 'awaiting_giver',
    attemptNumber: 0,
    lapsesAt: addMs(lost.createdAt, LAPSE_AFTER_MS),
  });
}

async function findOrRestore(
  tx: PaymentTx,
  { payment, summary }: ChargeRecord,
): Promise<Payment | undefined> {
  const known = await findPayment(tx.db, payment.reference);
  if (known || !(await findRow(tx.db, churches, churches.id, payment.churchId))) return known;
  await purposeFor(tx, payment).restore(tx, payment, summary);
  return findPayment(tx.db, payment.reference);
}

/**
 * Writes a lost attempt again as one that is on its way to the gateway, with its payment and what
 * that is for. Undefined if we have it after all, or if its church, or what its purpose needs, was lost too.
 */
export async function reopenAttempt(
  tx: PaymentTx,
  record: ChargeRecord,
  sentAt: Date,
): Promise<Attempt | undefined> {
  const { db } = tx;
  const found = await findOrRestore(tx, record);
  if (!found) return undefined;
  let payment = await lockPayment(db, found.id);
  const { reference, number, savedCardId, keepFor } = record.attempt;
  if ((await findAttempt(db, reference))?.sentAt) return undefined;

  const card = savedCardId && (await findRow(db, savedMethods, savedMethods.id, savedCardId));
  const keeper = keepFor && (await findRow(db, accounts, accounts.id, keepFor));
  const { dialled: confirmedByPhone, ...recorded } = record.attempt;
  const terms = {
    ...recorded,
    confirmedByPhone,
    savedCardId: card ? savedCardId : null,
    keepFor: keeper ? keepFor : null,
    // It has had its one charge.
    unattendedUntil: null,
    sentAt,
    nextCheckAt: tx.clock.now(),
  };
  const attempt = onlyRow(
    await db
      .insert(attempts)
      .values({
        ...terms,
        paymentId: payment.id,
        addressKey: '',
        state: 'resting',
        createdAt: sentAt,
      })
      .onConflictDoUpdate({ target: attempts.reference, set: terms })
      .returning(),
  );
  if (number > payment.attemptNumber)
    payment = await updatePayment(db, payment, { attemptNumber: number });

  await db
    .delete(paymentFlags)
    .where(and(eq(paymentFlags.reference, reference), eq(paymentFlags.kind, 'unknown_reference')));
  await recordAudit(tx, {
    action: 'payment.restored',
    subjectId: payment.id,
    churchId: payment.churchId,
    after: { amount_minor: payment.amountMinor, currency: payment.currency },
  });
  return moveAttempt(tx, payment, attempt, { state: 'sending', reason: null, retryAt: null });
}
