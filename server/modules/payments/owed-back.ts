import { asc, eq, isNull } from 'drizzle-orm';
import { dayIn } from '#common/days.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { getChurch, placeOf } from '../churches/find-church.ts';
import { credit, debit, postEntry, type Entry } from '../ledger/post-entry.ts';
import type { Proceeds, Refund } from './purpose.ts';
import { paymentFlags, type Attempt, type FlagKind, type Payment } from './tables.ts';

type Flag = Omit<typeof paymentFlags.$inferInsert, 'createdAt'>;

/** Puts money before staff, once for each reference. */
export async function raiseFlag(tx: LocalContext, flag: Flag, churchId?: string): Promise<void> {
  const raised = await tx.db
    .insert(paymentFlags)
    .values({ ...flag, createdAt: tx.clock.now() })
    .onConflictDoNothing()
    .returning();
  if (raised.length === 0) return;
  const { kind, amountMinor, currency, paymentId, reference } = flag;
  const after = { kind, amount_minor: amountMinor, currency };
  await recordAudit(tx, {
    action: 'payment.flagged',
    subjectId: paymentId ?? reference,
    churchId,
    after,
  });
  tx.log.warn({ ...after, payment_id: paymentId }, 'A payment is flagged for staff');
}

export function openFlags(db: Db): Promise<Flag[]> {
  const open = isNull(paymentFlags.resolvedAt);
  return db.select().from(paymentFlags).where(open).orderBy(asc(paymentFlags.createdAt));
}

async function post(
  tx: LocalContext,
  payment: Payment,
  paidAt: Date,
  entry: Pick<Entry, 'source' | 'kind' | 'currency' | 'method' | 'lines'>,
): Promise<void> {
  const { timeZone } = await getChurch(tx.db, payment.churchId);
  await postEntry(tx, {
    ...entry,
    subjectId: payment.id,
    personId: payment.personId,
    place: await placeOf(tx.db, payment.churchId),
    timeZone,
    giftDay: dayIn(paidAt, timeZone),
  });
}

export async function recordOwedBack(
  tx: LocalContext,
  payment: Payment,
  money: Omit<Proceeds, 'phone'> & { reference: string; currency: string },
  kind: FlagKind,
): Promise<void> {
  const { source, reference, currency, method, paidMinor, feeMinor } = money;
  const { platformShareMinor } = payment;
  await post(tx, payment, money.paidAt, {
    source,
    kind: 'owed_back',
    currency,
    method,
    lines: [
      debit('gateway_balance', paidMinor - feeMinor - platformShareMinor),
      debit('gateway_fees', feeMinor),
      debit('platform_fees', platformShareMinor),
      credit('owed_back', paidMinor),
    ],
  });
  const flag = { reference, kind, paymentId: payment.id, amountMinor: paidMinor, currency };
  await raiseFlag(tx, flag, payment.churchId);
}

/** Records that money owed back has gone back. `inFull` closes its flag. */
export async function recordGivenBack(
  tx: LocalContext,
  payment: Payment,
  attempt: Attempt,
  { source, amountMinor }: Refund,
  inFull: boolean,
): Promise<void> {
  const now = tx.clock.now();
  await post(tx, payment, attempt.paidAt ?? now, {
    source,
    kind: 'owed_back_refund',
    currency: attempt.paidCurrency ?? payment.currency,
    method: attempt.method,
    lines: [debit('owed_back', amountMinor), credit('gateway_balance', amountMinor)],
  });
  await recordAudit(tx, {
    action: 'payment.given_back',
    subjectId: payment.id,
    churchId: payment.churchId,
    after: { amount_minor: amountMinor },
  });
  if (!inFull) return;
  const ofAttempt = eq(paymentFlags.reference, attempt.reference);
  await tx.db.update(paymentFlags).set({ resolvedAt: now }).where(ofAttempt);
}
