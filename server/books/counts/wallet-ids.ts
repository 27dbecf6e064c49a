import { and, eq, gte, ne } from 'drizzle-orm';
import { walletIdOf, type Payout } from '#common/books/counts/sheet.ts';
import { settlements } from '#server/payments/core/tables/settlements.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { withinDays, type DayRange } from '#server/platform/lists/filters.ts';
import { counts, countWalletIds, type Count } from '../core/tables/counts.ts';

export async function releaseWalletIds(tx: Db, countId: string): Promise<void> {
  await tx.delete(countWalletIds).where(eq(countWalletIds.countId, countId));
}

/** Refuses a transaction id that this church has in another count, or twice in this one. */
export async function claimWalletIds(
  tx: Db,
  { id: countId, churchId, lines }: Count,
): Promise<void> {
  const wanted = lines.flatMap((line, index) =>
    line.kind === 'wallet' ? { index, walletId: walletIdOf(line) } : [],
  );
  if (wanted.length === 0) return;
  const claimed = await tx
    .insert(countWalletIds)
    .values(wanted.map(({ walletId }) => ({ churchId, walletId, countId })))
    .onConflictDoNothing()
    .returning();
  const free = new Set(claimed.map(({ walletId }) => walletId));
  const taken = wanted.find(({ walletId }) => !free.delete(walletId));
  if (taken) throw new ApiError('wallet_id_used', { field: `lines.${taken.index}.reference` });
}

export async function walletIdsSince(db: Db, churchId: string, from: string): Promise<string[]> {
  const rows = await db
    .select({ walletId: countWalletIds.walletId })
    .from(counts)
    .innerJoin(countWalletIds, eq(countWalletIds.countId, counts.id))
    .where(and(eq(counts.churchId, churchId), gte(counts.day, from)));
  return rows.map(({ walletId }) => walletId);
}

/** The gateway's payouts on some days, which a counter may mistake for gifts to the wallet. */
export function payoutsWithin(db: Db, churchId: string, days: DayRange): Promise<Payout[]> {
  return db
    .select({ day: settlements.day, net_minor: settlements.netMinor })
    .from(settlements)
    .where(
      and(
        eq(settlements.churchId, churchId),
        ne(settlements.status, 'failed'),
        withinDays(settlements.day, days),
      ),
    );
}
