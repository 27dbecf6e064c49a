import { and, eq, inArray, sql } from 'drizzle-orm';
import { changeGifts } from '#server/giving/core/change-gifts.ts';
import { accountsLinkedTo, refreshVisibility } from '#server/giving/core/gift-visibility.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { reassignOptOuts } from '#server/messaging/core/reassign-recipients.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { rejoinGroups } from '../core/church-groups.ts';
import { addHouseholds, dropEmptyHouseholds, newHousehold } from '../core/household-store.ts';
import { addPerson } from '../core/people.ts';
import { changeEntry, saveEntries } from '../core/roll-store.ts';
import { similaritiesOf } from '../core/similarity.ts';
import {
  groupMembers,
  households,
  mergedEntries,
  people,
  rollEntries,
  walletAnswers,
  type BeforeMerge,
  type RollEntry,
} from '../core/tables/people.ts';
import { auditMember, changeMember } from './entry-access.ts';
import { groupIdsOf, keepDistinct, lockEntries } from './merge-members.ts';
import { isLinked } from './reassign-person.ts';
import { detailsOfAccount } from './waiting-accounts.ts';

type MergedEntry = typeof mergedEntries.$inferSelect;

/** A record that came along with another must wait until that one is taken out. */
export function canUndo({ entryId, beforeMerge }: MergedEntry): boolean {
  return beforeMerge?.intoId === entryId;
}

/** What the merge filled in is emptied again, unless it has been changed since. */
function withoutMerge(kept: RollEntry, { before, after }: BeforeMerge): RollEntry {
  const untouched = Object.entries(before).filter(
    ([key]) => kept[key as keyof RollEntry] === after[key as keyof RollEntry],
  );
  return changeEntry(kept, Object.fromEntries(untouched));
}

/** The person who left in the merge comes back, unless they have become someone's way in, or the other entry's. */
async function personFor(tx: LocalContext, entry: RollEntry, mergedId: string): Promise<string> {
  const { personId, churchId, name, phone, email } = entry;
  const onRoll = and(eq(rollEntries.personId, personId), eq(rollEntries.churchId, churchId));
  const isTaken = personId === mergedId || (await tx.db.$count(rollEntries, onRoll)) > 0;
  if (isTaken || (await isLinked(tx.db, personId)))
    return addPerson(tx, { kind: 'member', name, phone, email });
  await tx.db.update(people).set({ mergedIntoId: null }).where(eq(people.id, personId));
  return personId;
}

/** Whether an account was linked since the merge, and has confirmed a contact that only the merged record had. */
async function cameByRecord(
  { db }: LocalContext,
  accountId: string,
  merged: RollEntry,
  before: BeforeMerge,
): Promise<boolean> {
  if (merged.personId === before.personId) return false;
  const details = await detailsOfAccount(db, await getAccount(db, accountId));
  const hasContact = (entry: RollEntry): boolean =>
    similaritiesOf(details, entry).some((each) => each === 'phone' || each === 'email');
  return hasContact(before.entry) && !hasContact(withoutMerge(merged, before));
}

async function splitGroups(
  tx: LocalContext,
  mergedId: string,
  { groupIds, keptGroupIds }: BeforeMerge,
  [kept, back]: [RollEntry, RollEntry],
): Promise<void> {
  const now = await groupIdsOf(tx.db, mergedId);
  const ofBack = now.filter((id) => groupIds.includes(id));
  const ofKept = now.filter((id) => keptGroupIds.includes(id) || !groupIds.includes(id));
  const [stays, leaves, other] =
    kept.personId === mergedId ? [ofKept, ofBack, back] : [ofBack, ofKept, kept];
  const left = now.filter((id) => !stays.includes(id));
  await tx.db
    .delete(groupMembers)
    .where(and(eq(groupMembers.personId, mergedId), inArray(groupMembers.groupId, left)));
  await rejoinGroups(tx, other.personId, leaves);
  const numbers = [other.phone, other.otherPhone].filter((phone) => phone !== null);
  await reassignOptOuts(tx.db, mergedId, other.personId, numbers);
}

async function splitEntries(
  tx: LocalContext,
  merged: RollEntry,
  record: MergedEntry,
  before: BeforeMerge,
  takesAccount: boolean,
): Promise<[kept: RollEntry, back: RollEntry]> {
  const { db } = tx;
  const kept = withoutMerge(merged, before);
  const back = { ...before.entry, createdAt: new Date(before.entry.createdAt) };
  if (back.memberNumber !== null && back.memberNumber === kept.memberNumber)
    throw new ApiError('member_number_taken');
  if (takesAccount) [back.personId, kept.personId] = [merged.personId, before.personId];
  // An account goes back with the entry that brought it.
  const leaver = kept.personId === merged.personId ? back : kept;
  leaver.personId = await personFor(tx, leaver, merged.personId);
  const { householdId, churchId } = back;
  if (householdId !== null && (await db.$count(households, eq(households.id, householdId))) === 0)
    await addHouseholds(db, [
      { ...newHousehold(tx, churchId, record.household ?? back.name), id: householdId },
    ]);

  await db.update(rollEntries).set({ personId: kept.personId }).where(eq(rollEntries.id, kept.id));
  await saveEntries(db, [kept]);
  await db.delete(mergedEntries).where(eq(mergedEntries.id, back.id));
  await db.insert(rollEntries).values(back);
  await saveEntries(db, [back]);
  await dropEmptyHouseholds(db, [merged.householdId]);
  return [kept, back];
}

/** Takes a record out of the entry that it was merged into, with all that it brought. A repeat changes nothing. */
export function undoMerge(
  ctx: LocalContext,
  { id, other_id: otherId }: { id: string; other_id: string },
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, merged) => {
    const { db } = tx;
    const isBack = and(eq(rollEntries.id, otherId), eq(rollEntries.churchId, merged.churchId));
    if ((await db.$count(rollEntries, isBack)) > 0) return;
    const [record] = await db
      .select()
      .from(mergedEntries)
      .where(and(eq(mergedEntries.id, otherId), eq(mergedEntries.entryId, id)));
    if (!record) throw new ApiError('member_not_found', { field: 'other_id' });
    const before = record.beforeMerge;
    if (!before || !canUndo(record)) throw new ApiError('cannot_undo_merge');

    await lockEntries(db, [id]);
    const viewers = await accountsLinkedTo(tx, [id]);
    const [account] = viewers;
    const takesAccount =
      account !== undefined && (await cameByRecord(tx, account.id, merged, before));
    const [kept, back] = await splitEntries(tx, merged, record, before, takesAccount);
    await splitGroups(tx, merged.personId, before, [kept, back]);
    await keepDistinct(db, otherId, [id, ...before.distinctIds]);
    await db
      .update(rollEntries)
      .set({ lineageId: back.lineageId })
      .where(inArray(rollEntries.id, before.lineageEntryIds));
    const stillIn = and(eq(mergedEntries.entryId, id), inArray(mergedEntries.id, before.childIds));
    await db.update(mergedEntries).set({ entryId: otherId }).where(stillIn);

    const brought = [otherId, ...before.childIds];
    const goesBack = { entryId: otherId, mergedFromId: sql`nullif(merged_from_id, ${otherId})` };
    await db
      .update(walletAnswers)
      .set(goesBack)
      .where(and(eq(walletAnswers.entryId, id), inArray(walletAnswers.mergedFromId, brought)));
    await changeGifts(
      tx,
      and(eq(gifts.entryId, id), inArray(gifts.mergedFromId, brought)),
      goesBack,
    );
    if (takesAccount) {
      const byLink = and(eq(gifts.ownerId, account.id), eq(gifts.creditedBy, 'account'));
      await changeGifts(tx, and(eq(gifts.entryId, id), byLink), {
        entryId: otherId,
        mergedFromId: null,
      });
    }
    await refreshVisibility(tx, viewers);
    await auditMember(tx, caller, back, {
      action: 'roll_entry.unmerged',
      before: { person_id: merged.personId },
      after: { person_id: back.personId },
    });
  });
}
