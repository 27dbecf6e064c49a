import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { shareOf } from '#common/platform/money/fees.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { addRow } from '#server/platform/db/row-queries.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import type { AttemptTerms } from './attempt-terms.ts';
import { attemptReference, type Held } from './payment-store.ts';
import { attempts, payments, type Attempt, type Payment } from './tables/payments.ts';

export const LAPSE_AFTER_MS = 7 * DAY_MS;

type NewPayment = Pick<
  Payment,
  | 'id'
  | 'purpose'
  | 'reference'
  | 'churchId'
  | 'personId'
  | 'amountMinor'
  | 'currency'
  | 'payerEmail'
  | 'returnPath'
  | 'attemptNumber'
>;

/** Records the payment's current attempt, at rest. */
export function addAttempt(
  tx: LocalContext,
  payment: Payment,
  terms: AttemptTerms,
): Promise<Attempt> {
  const attempt = {
    reference: attemptReference(payment, payment.attemptNumber),
    paymentId: payment.id,
    number: payment.attemptNumber,
    ...terms,
    state: 'resting' as const,
    createdAt: tx.clock.now(),
  };
  return addRow(tx.db, attempts, attempt);
}

/** Records a payment and its first attempt. Nothing goes to the gateway yet. */
export async function openPayment(
  tx: LocalContext,
  details: NewPayment,
  terms: AttemptTerms,
): Promise<Held> {
  const now = tx.clock.now();
  const fees = await readSetting(tx.db, 'fees');
  const payment = await addRow(tx.db, payments, {
    ...details,
    platformShareMinor: shareOf(details.amountMinor, fees.platform_basis_points),
    status: 'awaiting_giver',
    lapsesAt: addMs(now, LAPSE_AFTER_MS),
    createdAt: now,
  });
  return { payment, attempt: await addAttempt(tx, payment, terms) };
}
