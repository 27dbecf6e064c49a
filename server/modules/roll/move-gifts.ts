import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type { LocalContext } from '../../context.ts';
import { inBatches } from '../../db/batches.ts';
import { announce } from '../../live/announce.ts';
import { accounts } from '../accounts/tables.ts';
import { gifts } from '../giving/tables.ts';
import { payments } from '../payments/tables.ts';

/** Tells a person's open apps that their gifts changed. */
export async function announceGiving(tx: LocalContext, personId: string): Promise<void> {
  const [account] = await tx.db
    .select({ id: accounts.id })
    .from(accounts)
    .where(eq(accounts.personId, personId));
  if (account) await announce(tx, 'giving', account.id);
}

/**
 * Hands some of one person's gifts to another. Their payments go along, since a gift whose payment
 * is another's counts as claimed by its payer, who is shown its note and wallet.
 */
export async function moveGifts(
  tx: LocalContext,
  fromId: string,
  toId: string,
  which?: SQL,
): Promise<void> {
  const { db } = tx;
  const theirs = and(eq(gifts.personId, fromId), which);
  const found = await db.select({ id: gifts.id }).from(gifts).where(theirs).orderBy(gifts.id);
  for await (const batch of inBatches(found.map(({ id }) => id))) {
    // Payments first, as everything that completes or refunds one takes them.
    await db
      .update(payments)
      .set({ personId: toId })
      .where(and(inArray(payments.id, batch), eq(payments.personId, fromId)));
    await db
      .update(gifts)
      .set({ personId: toId, changedAt: tx.clock.now() })
      .where(inArray(gifts.id, batch));
  }
  await announceGiving(tx, fromId);
  await announceGiving(tx, toId);
}
