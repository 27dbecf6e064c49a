import { asc, eq, isNull } from 'drizzle-orm';
import type { FlagKind } from '#common/payments/api/admin-flags.ts';
import { dayIn } from '#common/platform/days.ts';
import { credit, debit, postEntry, type Entry, type Line } from '#server/books/core/post-entry.ts';
import { getChurch, placeOf } from '#server/churches/core/find-church.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Proceeds, Refund } from './purpose.ts';
import { publishAttemptChange, placeOfAttempt } from './refund-store.ts';
import { paymentFlags, type Attempt, type Payment, type PaymentFlag } from './tables/payments.ts';

type Flag = Omit<typeof paymentFlags.$inferInsert, 'id' | 'createdAt'>;

/** Flags a payment for staff to review, once for each reference. */
export async function raiseFlag(tx: LocalContext, flag: Flag, churchId?: string): Promise<void> {
  const raised = await tx.db
    .insert(paymentFlags)
    .values({ ...flag, id: tx.ids.uuid(), createdAt: tx.clock.now() })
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
  await publishChange(tx, 'church', 'admins');
  tx.log.warn({ ...after, payment_id: paymentId }, 'A payment is flagged for staff');
}

export function openFlags(db: Db): Promise<Flag[]> {
  const open = isNull(paymentFlags.resolvedAt);
  return db.select().from(paymentFlags).where(open).orderBy(asc(paymentFlags.createdAt));
}

export function countFlaggedPayments(db: Db): Promise<number> {
  return db.$count(paymentFlags, isNull(paymentFlags.resolvedAt));
}

export async function flagOf(db: Db, reference: string): Promise<PaymentFlag> {
  return onlyRow(await db.select().from(paymentFlags).where(eq(paymentFlags.reference, reference)));
}

async function post(
  tx: LocalContext,
  payment: Payment,
  paidAt: Date,
  entry: Pick<Entry, 'source' | 'kind' | 'currency' | 'method' | 'lines' | 'place'>,
): Promise<void> {
  const { timeZone } = await getChurch(tx.db, payment.churchId);
  await postEntry(tx, {
    ...entry,
    subjectId: payment.id,
    personId: payment.personId,

    timeZone,
    giftDay: dayIn(paidAt, timeZone),
  });
}

/** Where a payment's money went: what the gateway holds of it, and the fees. */
export function takingsOf(
  { platformShareMinor }: Payment,
  paidMinor: number,
  feeMinor: number,
): Line[] {
  return [
    debit('gateway_balance', paidMinor - feeMinor - platformShareMinor),
    debit('gateway_fees', feeMinor),
    debit('platform_fees', platformShareMinor),
  ];
}

export async function recordOwedBack(
  tx: LocalContext,
  payment: Payment,
  money: Omit<Proceeds, 'phone' | 'confirmedByPhone' | 'recovered'> & {
    reference: string;
    currency: string;
  },
  kind: FlagKind,
): Promise<void> {
  const { source, reference, currency, method, paidMinor, feeMinor } = money;
  await post(tx, payment, money.paidAt, {
    source,
    kind: 'owed_back',
    place: await placeOf(tx.db, payment.churchId),
    currency,
    method,
    lines: [...takingsOf(payment, paidMinor, feeMinor), credit('owed_back', paidMinor)],
  });
  const flag = { reference, kind, paymentId: payment.id, amountMinor: paidMinor, currency };
  await raiseFlag(tx, flag, payment.churchId);
}

/** Money leaves what is owed at the place where it came in, even if its church has since moved. */
export async function postAgainstOwed(
  tx: LocalContext,
  payment: Payment,
  attempt: Attempt,
  entry: Pick<Entry, 'source' | 'kind' | 'lines'>,
): Promise<void> {
  await post(tx, payment, attempt.paidAt ?? tx.clock.now(), {
    ...entry,
    place: await placeOfAttempt(tx.db, attempt.reference),
    currency: attempt.paidCurrency ?? payment.currency,
    method: attempt.method,
  });
}

/** Records that money owed back has gone back. `inFull` closes its flag. */
export async function recordGivenBack(
  tx: LocalContext,
  payment: Payment,
  attempt: Attempt,
  { source, amountMinor }: Refund,
  inFull: boolean,
): Promise<void> {
  // The payer's bank can still take back what was settled in another way.
  const settled = (await flagOf(tx.db, attempt.reference)).resolution === 'settled';
  await postAgainstOwed(tx, payment, attempt, {
    source,
    kind: 'owed_back_refund',
    lines: [
      debit(settled ? 'settled_otherwise' : 'owed_back', amountMinor),
      credit('gateway_balance', amountMinor),
    ],
  });
  await recordAudit(tx, {
    action: 'payment.given_back',
    subjectId: payment.id,
    churchId: payment.churchId,
    after: { amount_minor: amountMinor },
  });
  await publishAttemptChange(tx, attempt.reference);
  if (!inFull || settled) return;
  const ofAttempt = eq(paymentFlags.reference, attempt.reference);
  await tx.db
    .update(paymentFlags)
    .set({ resolvedAt: tx.clock.now(), resolution: 'paid_back' })
    .where(ofAttempt);
}
