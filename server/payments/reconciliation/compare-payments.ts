import { and, asc, eq, inArray, lt } from 'drizzle-orm';
import { inTransaction } from '#server/platform/context.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import type { GatewayAnswer, GatewayTransaction, Progress } from '#server/providers/gateway.ts';
import { tookMoney } from '../core/attempt-rules.ts';
import { raiseFlag } from '../core/owed-back.ts';
import { updateAttempt } from '../core/payment-store.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { openRecord } from '../core/recovery/charge-record.ts';
import { recoverListed } from '../core/recovery/recover-payment.ts';
import { attempts, paymentFlags, type Attempt } from '../core/tables/payments.ts';
import type { Reconciliation } from '../core/tables/reconciliations.ts';

const UNLISTED_AT_ONCE = 100;

export type StageOutcome = GatewayAnswer<Partial<Reconciliation>>;

function agrees(attempt: Attempt, progress: Progress): boolean {
  if (progress.state !== 'paid') return false;
  const { transactionId, currency, paidMinor, feeMinor } = progress.receipt;
  return (
    transactionId === attempt.transactionId &&
    currency === attempt.paidCurrency &&
    paidMinor === attempt.paidMinor &&
    feeMinor === attempt.feeMinor
  );
}

function isPaid({ progress }: GatewayTransaction): boolean {
  return progress.state === 'paid' || progress.state === 'needs_verifying';
}

/** Holds the next page of the gateway's transactions against our attempts, and takes in what we lack. */
export async function compareNextPage(
  ctx: PaymentContext,
  { since, cursor, listed }: Reconciliation,
): Promise<StageOutcome> {
  const { db } = ctx;
  const page = await callGateway(ctx, 'transactions', 'background', (gateway) =>
    gateway.listTransactions(since, cursor),
  );
  if (page.kind !== 'ok') return page;
  const { rows, next } = page.value;
  const references = rows.map(({ reference }) => reference);
  const ours = await db.select().from(attempts).where(inArray(attempts.reference, references));
  const flagged = await db
    .select({ reference: paymentFlags.reference })
    .from(paymentFlags)
    .where(inArray(paymentFlags.reference, references));

  const compared = { agreeing: [] as string[], inDoubt: [] as string[] };
  for (const row of rows) {
    const attempt = ours.find(({ reference }) => reference === row.reference);
    if (attempt && tookMoney(attempt)) {
      // The page may be older than the payment, so a difference is asked about again.
      compared[agrees(attempt, row.progress) ? 'agreeing' : 'inDoubt'].push(row.reference);
      continue;
    }
    const lost = !attempt?.sentAt && openRecord(ctx.config, row) !== undefined;
    const unheard = isPaid(row) && !flagged.some(({ reference }) => reference === row.reference);
    const outcome = (lost || unheard) && (await recoverListed(ctx, row, 'background'));
    if (outcome && outcome.kind !== 'ok') return outcome;
    if (outcome && row.progress.state === 'paid') compared.agreeing.push(row.reference);
  }
  for (const [some, uncompared] of [
    [compared.agreeing, false],
    [compared.inDoubt, true],
  ] as const) {
    await db
      .update(attempts)
      .set({ uncompared })
      .where(and(inArray(attempts.reference, some), eq(attempts.uncompared, !uncompared)));
  }
  const stage = next === null ? 'unlisted' : 'transactions';
  return { kind: 'ok', value: { stage, cursor: next, listed: listed + rows.length } };
}

/** Asks about money in our books that the list did not confirm, and flags what the gateway does not. */
export async function compareUnlisted(
  ctx: PaymentContext,
  { startedAt }: Reconciliation,
): Promise<StageOutcome> {
  const unlisted = await ctx.db
    .select()
    .from(attempts)
    .where(and(eq(attempts.uncompared, true), lt(attempts.paidAt, startedAt)))
    .orderBy(asc(attempts.paidAt))
    .limit(UNLISTED_AT_ONCE);
  for (const attempt of unlisted) {
    const { reference, paidMinor, paidCurrency } = attempt;
    const answer = await callGateway(ctx, 'verify', 'background', (gateway) =>
      gateway.verify(reference),
    );
    if (answer.kind !== 'ok' && answer.kind !== 'not_found') return answer;
    await inTransaction(ctx, async (tx) => {
      await updateAttempt(tx.db, attempt, { uncompared: false });
      if (answer.kind === 'ok' && agrees(attempt, answer.value.progress)) return;
      const money = { amountMinor: paidMinor ?? 0, currency: paidCurrency ?? '' };
      await raiseFlag(tx, { reference, kind: 'books_differ', ...money });
    });
  }
  return { kind: 'ok', value: unlisted.length < UNLISTED_AT_ONCE ? { stage: 'reversals' } : {} };
}
