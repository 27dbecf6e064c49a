import { and, asc, eq, gte, isNull } from 'drizzle-orm';
import { sum } from '#common/platform/money/split.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import {
  cashEntries,
  counts,
  depositParts,
  type CashEntry,
  type Count,
} from '../core/tables/counts.ts';
import { LEFT_TO_BANK } from './count-store.ts';

export interface DepositPart {
  count_id: string;
  amount_minor: number;
}

export async function allocateDeposit(
  tx: Db,
  entry: CashEntry,
  parts: DepositPart[],
): Promise<void> {
  if (sum(parts.map((part) => part.amount_minor)) > entry.amountMinor)
    throw new ApiError('parts_over_deposit', { field: 'amount_minor' });
  for (const [index, { count_id: countId, amount_minor: amountMinor }] of parts.entries()) {
    const [count] = await tx
      .select({ day: counts.day, leftMinor: LEFT_TO_BANK })
      .from(counts)
      .where(
        and(
          eq(counts.id, countId),
          eq(counts.churchId, entry.churchId),
          eq(counts.status, 'confirmed'),
        ),
      );
    if (!count) throw new ApiError('count_not_found', { field: `parts.${index}.count_id` });
    if (count.day > entry.day) throw new ApiError('deposit_before_count', { field: 'day' });
    if (amountMinor > count.leftMinor)
      throw new ApiError('already_banked', { field: `parts.${index}.amount_minor` });
    await tx.insert(depositParts).values({ entryId: entry.id, countId, amountMinor });
  }
}

/** A corrected count takes over the deposits of its day or later, up to its own cash. */
export async function inheritDeposits(tx: Db, count: Count): Promise<void> {
  if (count.replacesId === null) return;
  const ofReplaced = eq(depositParts.countId, count.replacesId);
  const parts = await tx
    .select({ entryId: depositParts.entryId, amountMinor: depositParts.amountMinor })
    .from(depositParts)
    .innerJoin(cashEntries, eq(cashEntries.id, depositParts.entryId))
    .where(and(ofReplaced, gte(cashEntries.day, count.day), isNull(cashEntries.reversedBy)))
    .orderBy(asc(cashEntries.day), asc(cashEntries.id));
  let leftMinor = count.totals.to_bank_minor;
  for (const part of parts) {
    const amountMinor = Math.min(part.amountMinor, leftMinor);
    if (amountMinor === 0) return;
    leftMinor -= amountMinor;
    await tx
      .update(depositParts)
      .set({ countId: count.id, amountMinor })
      .where(and(ofReplaced, eq(depositParts.entryId, part.entryId)));
  }
}
