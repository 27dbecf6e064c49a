import { and, eq, inArray, isNotNull, ne, or, sql } from 'drizzle-orm';
import { changeGifts } from '#server/giving/core/change-gifts.ts';
import { accountsLinkedTo, refreshVisibility } from '#server/giving/core/gift-visibility.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { dropEmptyHouseholds, getHousehold } from '../core/household-store.ts';
import { groupsOf } from '../core/memberships.ts';
import { changeEntry, inLineage, saveEntries, memberRecordOf } from '../core/roll-store.ts';
import { betterBirth } from '../core/similarity.ts';
import {
  mergedEntries,
  rollEntries,
  walletAnswers,
  type RollEntry,
} from '../core/tables/people.ts';
import { distinctEntries } from '../core/tables/roll-decisions.ts';
import { auditMember, changeMember, getOpenEntry, requireAllGrants } from './entry-access.ts';
import { distinctPair } from './find-duplicates.ts';
import { reassignPerson } from './reassign-person.ts';

async function distinctFrom(db: Db, id: string): Promise<string[]> {
  const pairs = await db
    .select()
    .from(distinctEntries)
    .where(or(eq(distinctEntries.oneId, id), eq(distinctEntries.otherId, id)));
  return pairs.map(({ oneId, otherId }) => (oneId === id ? otherId : oneId));
}

/** Notes that an entry is none of some others, as far as those are still on the roll. */
export async function keepDistinct(db: Db, id: string, otherIds: string[]): Promise<void> {
  const others = await db
    .select({ id: rollEntries.id })
    .from(rollEntries)
    .where(and(inArray(rollEntries.id, otherIds), ne(rollEntries.id, id)));
  if (others.length > 0)
    await db
      .insert(distinctEntries)
      .values(others.map((other) => distinctPair(id, other.id)))
      .onConflictDoNothing();
}

export async function groupIdsOf(db: Db, personId: string): Promise<string[]> {
  return (await groupsOf(db, personId)).map(({ _id }) => _id);
}

function filledFrom(kept: RollEntry, gone: RollEntry): RollEntry {
  const phone = kept.phone ?? gone.phone;
  return changeEntry(kept, {
    memberNumber: kept.memberNumber ?? gone.memberNumber,
    phone,
    otherPhone:
      kept.otherPhone ?? [gone.phone, gone.otherPhone].find((each) => each && each !== phone),
    email: kept.email ?? gone.email,
    sex: kept.sex ?? gone.sex,
    bornOn: betterBirth(kept.bornOn, gone.bornOn),
    sourceId: kept.sourceId ?? gone.sourceId,
    householdId: kept.householdId ?? gone.householdId,
    isAdult: kept.isAdult ?? gone.isAdult,
    // A death is written down once, and forgetting it would send mail to the bereaved.
    status: gone.status === 'deceased' ? gone.status : kept.status,
  });
}

function fieldsThatDiffer(one: RollEntry, from: RollEntry): Partial<RollEntry> {
  return Object.fromEntries(
    Object.entries(one).filter(([key, value]) => value !== from[key as keyof RollEntry]),
  );
}

/** Two entries become the first, which keeps the second as it was. `personId` is the one of theirs that stays. */
async function mergeEntryInto(
  tx: LocalContext,
  kept: RollEntry,
  gone: RollEntry,
  personId: string,
): Promise<void> {
  const { db } = tx;
  const filled = { ...filledFrom(kept, gone), personId };
  const children = await db
    .update(mergedEntries)
    .set({ entryId: kept.id })
    .where(eq(mergedEntries.entryId, gone.id))
    .returning({ id: mergedEntries.id });
  const cameFrom = await db
    .update(rollEntries)
    .set({ lineageId: kept.lineageId })
    .where(and(inLineage(gone), isNotNull(rollEntries.transferredToId)))
    .returning({ id: rollEntries.id });
  const distinctIds = await distinctFrom(db, gone.id);
  await db.insert(mergedEntries).values({
    ...memberRecordOf(gone),
    id: gone.id,
    entryId: kept.id,
    churchId: gone.churchId,
    household: gone.householdId && (await getHousehold(db, gone.churchId, gone.householdId)).name,
    mergedAt: tx.clock.now(),
    beforeMerge: {
      intoId: kept.id,
      personId,
      entry: gone,
      before: fieldsThatDiffer(kept, filled),
      after: fieldsThatDiffer(filled, kept),
      groupIds: await groupIdsOf(db, gone.personId),
      keptGroupIds: await groupIdsOf(db, kept.personId),
      distinctIds,
      childIds: idsOf(children),
      lineageEntryIds: idsOf(cameFrom),
    },
  });
  const moved = { entryId: kept.id, mergedFromId: sql`coalesce(merged_from_id, ${gone.id})` };
  await db.update(walletAnswers).set(moved).where(eq(walletAnswers.entryId, gone.id));
  if (personId !== kept.personId) await changeGifts(tx, eq(gifts.entryId, kept.id));
  await changeGifts(tx, eq(gifts.entryId, gone.id), moved);
  await db.delete(rollEntries).where(eq(rollEntries.id, gone.id));
  await keepDistinct(db, kept.id, distinctIds);
  await db.update(rollEntries).set({ personId }).where(eq(rollEntries.id, kept.id));
  await saveEntries(db, [filled]);
  await reassignPerson(db, personId === kept.personId ? gone.personId : kept.personId, personId);
  await dropEmptyHouseholds(db, [gone.householdId]);
}

/** This waits for whoever is crediting a gift to one of them, and holds up whoever comes next. */
export async function lockEntries(db: Db, ids: string[]): Promise<void> {
  await db
    .select()
    .from(rollEntries)
    .where(inArray(rollEntries.id, ids))
    .orderBy(rollEntries.id)
    .for('update');
}

export function mergeMembers(
  ctx: LocalContext,
  id: string,
  otherId: string,
  caller: SignedInCaller,
): Promise<void> {
  const { principal } = caller;
  return changeMember(ctx, id, caller, async (tx, kept) => {
    const { db } = tx;
    if (otherId === id) throw new ApiError('same_member', { field: 'other_id' });
    const isRepeat = and(eq(mergedEntries.id, otherId), eq(mergedEntries.entryId, id));
    if ((await db.$count(mergedEntries, isRepeat)) > 0) return;
    const other = await getOpenEntry(db, kept.churchId, otherId, 'other_id');
    const [account, second] = await accountsLinkedTo(tx, [id, otherId]);
    // Staff must not be able to give one login the cards of another.
    if (second) throw new ApiError('both_have_accounts');
    // A merge gives an account sight of the other entry, as a link would.
    if (account?.id === principal.user._id) throw new ApiError('own_account');
    if (account) await requireAllGrants(db, principal, ['Giver:CanView'], kept.churchId);
    const personId = account?.personId ?? kept.personId;
    await lockEntries(db, [id, otherId]);
    await mergeEntryInto(tx, kept, other, personId);
    await refreshVisibility(tx, account ? [account] : []);
    await auditMember(
      tx,
      caller,
      { ...kept, personId },
      {
        action: 'roll_entry.merged',
        before: { person_id: personId === kept.personId ? other.personId : kept.personId },
        after: { person_id: personId },
      },
    );
  });
}
