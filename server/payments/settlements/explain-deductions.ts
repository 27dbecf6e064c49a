import { and, asc, eq, exists, isNotNull, lt, lte, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { credit, debit, postEntry } from '#server/books/core/post-entry.ts';
import { ledgerEntries } from '#server/books/core/tables/ledger.ts';
import { placeOn } from '#server/churches/core/find-church.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { eachAtMost } from '#server/platform/jobs/each-at-most.ts';
import { updateRefund } from '../core/refund-store.ts';
import { refunds } from '../core/tables/payments.ts';
import {
  refundDeductions,
  settlements,
  UNEXPLAINED,
  type Settlement,
} from '../core/tables/settlements.ts';
import { lockSettlements, sourceOf } from './settlement-rules.ts';

/** The processed refunds that a settlement could have deducted, and that are still owed. */
function owedBefore(
  churchId: string | PgColumn,
  currency: string | PgColumn,
  postedAt: Date | PgColumn,
): SQL | undefined {
  return and(
    eq(ledgerEntries.churchId, churchId),
    eq(ledgerEntries.currency, currency),
    lte(refunds.createdAt, postedAt),
    lt(refunds.deductedMinor, refunds.amountMinor),
  );
}

export const ENTRY_OF_REFUND = sql`${ledgerEntries.source} = 'refund:' || ${refunds.id}`;

/**
 * The gateway says how much it held back, and not for what. It is put down to the refunds that the
 * church owes, oldest first, and whatever is left over leaves the settlement short.
 */
async function explainDeduction(
  tx: LocalContext,
  church: Church,
  settlement: Settlement,
): Promise<void> {
  const { id, currency, postedAt, deductedMinor } = settlement;
  let { refundsMinor } = settlement;
  if (postedAt === null || refundsMinor >= deductedMinor) return;
  const owed = await tx.db
    .select({ refund: refunds, entry: ledgerEntries })
    .from(refunds)
    .innerJoin(ledgerEntries, ENTRY_OF_REFUND)
    .where(owedBefore(church.id, currency, postedAt))
    .orderBy(asc(refunds.createdAt), asc(refunds.id));
  const exact = owed.find(
    ({ refund }) => refund.amountMinor - refund.deductedMinor === deductedMinor - refundsMinor,
  );

  for (const { refund, entry } of exact ? [exact] : owed) {
    const amountMinor = Math.min(
      refund.amountMinor - refund.deductedMinor,
      deductedMinor - refundsMinor,
    );
    if (amountMinor === 0) break;
    refundsMinor += amountMinor;
    await tx.db
      .insert(refundDeductions)
      .values({ settlementId: id, refundId: refund.id, amountMinor });
    await updateRefund(tx.db, refund.id, { deductedMinor: refund.deductedMinor + amountMinor });
    await recordAudit(tx, {
      action: 'refund.deducted',
      subjectId: refund.id,
      churchId: church.id,
      after: { settlement_id: id, amount_minor: amountMinor },
    });
    await postEntry(tx, {
      source: sourceOf(settlement, 'deduction', refund.id),
      kind: 'refund_deduction',
      subjectId: id,
      personId: null,
      place: placeOn(entry),
      timeZone: church.timeZone,
      currency,
      method: 'payout',
      giftDay: settlement.day,
      lines: [debit('gateway_balance', amountMinor), credit('settlement_differences', amountMinor)],
    });
  }
  await tx.db.update(settlements).set({ refundsMinor }).where(eq(settlements.id, id));
}

/** The earliest come first, since a later one could use up the only refunds that are old enough for them. */
export async function explainDeductions(tx: LocalContext, church: Church): Promise<void> {
  const unexplained = await tx.db
    .select()
    .from(settlements)
    .where(and(eq(settlements.churchId, church.id), UNEXPLAINED))
    .orderBy(asc(settlements.postedAt), asc(settlements.day), asc(settlements.id));
  for (const settlement of unexplained) await explainDeduction(tx, church, settlement);
}

/** The gateway may deduct a refund days before it calls it processed. */
export async function explainLateDeductions(ctx: LocalContext): Promise<void> {
  const owed = ctx.db
    .select({ id: refunds.id })
    .from(refunds)
    .innerJoin(ledgerEntries, ENTRY_OF_REFUND)
    .where(owedBefore(settlements.churchId, settlements.currency, settlements.postedAt));
  const due = await ctx.db
    .select({ church: churches })
    .from(settlements)
    .innerJoin(churches, eq(churches.id, settlements.churchId))
    .where(and(UNEXPLAINED, isNotNull(settlements.postedAt), exists(owed)))
    .orderBy(asc(settlements.day))
    .limit(100);
  await eachAtMost(1, due, ctx.log, ({ church }) =>
    inTransaction(ctx, async (tx) => {
      await lockSettlements(tx.db, church.id);
      await explainDeductions(tx, church);
    }),
  );
}
