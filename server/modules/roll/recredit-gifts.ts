import { and, inArray, type SQL } from 'drizzle-orm';
import type { PgUpdateSetSource } from 'drizzle-orm/pg-core';
import type { LocalContext } from '../../context.ts';
import { inBatches } from '../../db/batches.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { auditStaff } from '../audit/record-audit.ts';
import type { Credit } from '../giving/credit-gift.ts';
import { accountsLinkedTo, sightChanged } from '../giving/gift-sight.ts';
import { gifts, type Gift } from '../giving/tables.ts';
import { followCredits } from '../recurring/plan-giver.ts';

/** Changes some gifts, so that devices fetch them again. Gives them as they were. */
export async function changeGifts(
  tx: LocalContext,
  which: SQL | undefined,
  changes: PgUpdateSetSource<typeof gifts> = {},
): Promise<Pick<Gift, 'id' | 'churchId' | 'entryId' | 'planId'>[]> {
  const found = await tx.db
    .select({
      id: gifts.id,
      churchId: gifts.churchId,
      entryId: gifts.entryId,
      planId: gifts.planId,
    })
    .from(gifts)
    .where(which)
    .orderBy(gifts.id)
    .for('no key update');
  for await (const batch of inBatches(found.map(({ id }) => id)))
    await tx.db
      .update(gifts)
      .set({ ...changes, changedAt: tx.clock.now() })
      .where(and(inArray(gifts.id, batch), which));
  if ('entryId' in changes)
    await followCredits(tx.db, [...new Set(found.flatMap(({ planId }) => planId ?? []))]);
  return found;
}

/** Attaches some gifts to a member, or detaches them. Each is in the audit trail. Gives how many. */
export async function recreditGifts(
  tx: LocalContext,
  caller: SignedInCaller,
  which: SQL | undefined,
  credit: Omit<Credit, 'mergedFromId'>,
): Promise<number> {
  const changed = await changeGifts(tx, which, { ...credit, mergedFromId: null });
  for (const { id, churchId, entryId } of changed)
    await auditStaff(tx, caller, {
      action: credit.entryId === null ? 'gift.detached' : 'gift.attached',
      subjectId: id,
      churchId,
      before: { member_id: entryId },
      after: { member_id: credit.entryId },
    });
  const entryIds = new Set(changed.flatMap(({ entryId }) => [entryId, credit.entryId]));
  await sightChanged(
    tx,
    await accountsLinkedTo(
      tx,
      [...entryIds].filter((id) => id !== null),
    ),
  );
  return changed.length;
}
