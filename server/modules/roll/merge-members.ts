import { and, eq, inArray, or } from 'drizzle-orm';
import { groupBy } from '#common/group-by.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { broadcastRecipients, smsOptOuts } from '../broadcasts/tables.ts';
import { moveGroups } from '../people/church-groups.ts';
import { getHousehold } from '../people/household-store.ts';
import { betterBirth } from '../people/likeness.ts';
import { changeEntry, hasAccount, saveEntries, writtenDownOf } from '../people/roll-store.ts';
import { mergedEntries, people, rollEntries, type RollEntry } from '../people/tables.ts';
import { distinctPair } from './find-duplicates.ts';
import { moveGifts } from './move-gifts.ts';
import { auditMember, changeMember, getEntry, getOpenEntry } from './reach-entry.ts';
import { distinctEntries } from './tables.ts';

/** Whoever staff know to be someone else than one entry is someone else than the entry that it joins. */
async function keepDistinct(db: Db, keptId: string, goneId: string): Promise<void> {
  const pairs = await db
    .select()
    .from(distinctEntries)
    .where(or(eq(distinctEntries.oneId, goneId), eq(distinctEntries.otherId, goneId)));
  const others = pairs
    .map(({ oneId, otherId }) => (oneId === goneId ? otherId : oneId))
    .filter((id) => id !== keptId);
  if (others.length > 0)
    await db
      .insert(distinctEntries)
      .values(others.map((id) => distinctPair(keptId, id)))
      .onConflictDoNothing();
}

/** Two entries of one roll become the first, which keeps the second as it was. */
async function foldEntry(tx: LocalContext, kept: RollEntry, gone: RollEntry): Promise<void> {
  const { db } = tx;
  await db
    .update(mergedEntries)
    .set({ entryId: kept.id })
    .where(eq(mergedEntries.entryId, gone.id));
  await db.insert(mergedEntries).values({
    ...writtenDownOf(gone),
    id: gone.id,
    entryId: kept.id,
    churchId: gone.churchId,
    household: gone.householdId && (await getHousehold(db, gone.churchId, gone.householdId)).name,
    mergedAt: tx.clock.now(),
  });
  await keepDistinct(db, kept.id, gone.id);
  await db.delete(rollEntries).where(eq(rollEntries.id, gone.id));
  const filled = changeEntry(kept, {
    memberNumber: kept.memberNumber ?? gone.memberNumber,
    phone: kept.phone ?? gone.phone,
    email: kept.email ?? gone.email,
    sex: kept.sex ?? gone.sex,
    bornOn: betterBirth(kept.bornOn, gone.bornOn),
    householdId: kept.householdId ?? gone.householdId,
    // A death is written down once, and forgetting it would send mail to the bereaved.
    status: gone.status === 'deceased' && kept.transferredToId === null ? gone.status : kept.status,
  });
  await saveEntries(db, [filled]);
}

/**
 * Makes two people one, on every roll. Where both have an entry, `keptId` stays, else one that is not transferred.
 * The survivor must be whichever has an account: plans, cards, bookings and signatures are that account's, and so stay put.
 */
export async function joinPeople(
  tx: LocalContext,
  survivorId: string,
  goneId: string,
  keptId: string,
): Promise<void> {
  const { db } = tx;
  const both = [survivorId, goneId];
  // These wait for whoever is recording a gift of theirs, and hold up whoever comes next.
  const entries = await db
    .select()
    .from(rollEntries)
    .where(inArray(rollEntries.personId, both))
    .orderBy(rollEntries.id)
    .for('update');
  const selves = or(eq(people.id, goneId), eq(people.mergedIntoId, goneId));
  await db
    .select({ id: people.id })
    .from(people)
    .where(or(selves, eq(people.id, survivorId)))
    .orderBy(people.id)
    .for('no key update');

  const rank = ({ id, transferredToId }: RollEntry): number =>
    id === keptId ? 0 : transferredToId === null ? 1 : 2;
  for (const onRoll of groupBy(entries, ({ churchId }) => churchId).values()) {
    const [kept, gone] = onRoll.toSorted((a, b) => rank(a) - rank(b));
    if (kept && gone) await foldEntry(tx, kept, gone);
  }
  await db
    .update(rollEntries)
    .set({ personId: survivorId })
    .where(eq(rollEntries.personId, goneId));
  await db.update(people).set({ mergedIntoId: survivorId }).where(selves);
  await saveEntries(db, [await getEntry(db, keptId)]);
  await moveGifts(tx, goneId, survivorId);
  await moveGroups(db, goneId, survivorId);
  for (const table of [smsOptOuts, broadcastRecipients])
    await db.update(table).set({ personId: survivorId }).where(eq(table.personId, goneId));
}

export async function isLinked(db: Db, personId: string): Promise<boolean> {
  return (await db.$count(people, and(eq(people.id, personId), hasAccount(people.id)))) > 0;
}

export function mergeMembers(
  ctx: LocalContext,
  id: string,
  otherId: string,
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, kept) => {
    if (otherId === id) throw new ApiError('same_member', { field: 'other_id' });
    const isRepeat = and(eq(mergedEntries.id, otherId), eq(mergedEntries.entryId, id));
    if ((await tx.db.$count(mergedEntries, isRepeat)) > 0) return;
    const other = await getOpenEntry(tx.db, kept.churchId, otherId, 'other_id');
    const otherIsLinked = await isLinked(tx.db, other.personId);
    // Staff must not be able to give one login the cards of another.
    if (otherIsLinked && (await isLinked(tx.db, kept.personId)))
      throw new ApiError('both_have_accounts');
    const [survivor, gone] = otherIsLinked ? [other, kept] : [kept, other];
    await joinPeople(tx, survivor.personId, gone.personId, id);
    await auditMember(tx, caller, survivor, {
      action: 'roll_entry.merged',
      before: { person_id: gone.personId },
      after: { person_id: survivor.personId },
    });
  });
}
