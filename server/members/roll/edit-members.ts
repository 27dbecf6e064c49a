import { isDeepStrictEqual } from 'node:util';
import { eq } from 'drizzle-orm';
import { addRollMember, editRollMember, type MemberFields } from '#common/members/api/roll.ts';
import { normalizeMemberNumber } from '#common/members/roll.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { countryOf, phoneIn, readEmail } from '#server/platform/read-contact.ts';
import { groupKey, groupNamesOf, joinGroups, setGroups } from '../core/church-groups.ts';
import { findByMemberNumber } from '../core/find-entry.ts';
import {
  dropEmptyHouseholds,
  getHousehold,
  householdNamed,
  startHousehold,
} from '../core/household-store.ts';
import { canBeJoint } from '../core/joint-statements.ts';
import { addEntries, changeEntry, newEntry, saveEntries } from '../core/roll-store.ts';
import { rollEntries, type RollEntry } from '../core/tables/people.ts';
import { auditMember, changeMember, changeRoll, getOpenEntry } from './entry-access.ts';
import { todayAtChurch } from './households.ts';
import { editableEntry } from './list-roll.ts';
import { findRemovalObstacles, removeEntries } from './remove-entries.ts';

const EARLIEST_BIRTH = '1900';

function readBirth({ clock }: LocalContext, bornOn: string): string {
  const day = bornOn.replace(/^--/u, '2000-');
  const exists = !Number.isNaN(Date.parse(day)) && addDays(day, 0) === day;
  if (!exists || day < EARLIEST_BIRTH || day > dayIn(clock.now(), 'Etc/GMT-14'))
    throw new ApiError('invalid_birth_date', { field: 'born_on' });
  return bornOn;
}

function readNumber(church: Church, typed: string, field: string): string {
  const phone = phoneIn(countryOf(church), typed);
  if (!phone) throw new ApiError('invalid_phone', { field });
  return phone;
}

/** A caller may send back both of the fields that it read, so whichever of them has changed is meant. */
async function chooseHousehold(
  tx: LocalContext,
  { churchId, householdId: ownId }: RollEntry,
  { household: name, household_id: id, new_household: isNew }: Partial<MemberFields>,
): Promise<string | null> {
  if (isNew && !name) throw new ApiError('invalid_request', { field: 'household' });
  if (isNew && name) return startHousehold(tx, churchId, name);
  if (id && id !== ownId) return (await getHousehold(tx.db, churchId, id, 'household_id')).id;
  if (!name) return name === undefined && id !== null ? ownId : null;
  const namedId = await householdNamed(tx, churchId, name, ownId);
  return id === null && namedId === ownId ? null : namedId;
}

/** A field that was not sent stays as it is, and an empty one is cleared. */
async function withFields(
  tx: LocalContext,
  entry: RollEntry,
  fields: Partial<MemberFields>,
): Promise<RollEntry> {
  const church = await getChurch(tx.db, entry.churchId);
  const read = (
    typed: string | null | undefined,
    as: (typed: string) => string,
  ): string | null | undefined => (typed === undefined ? undefined : typed ? as(typed) : null);
  return changeEntry(entry, {
    name: fields.name,
    memberNumber: read(fields.member_number, normalizeMemberNumber),
    phone: read(fields.phone, (typed) => readNumber(church, typed, 'phone')),
    otherPhone: read(fields.other_phone, (typed) => readNumber(church, typed, 'other_phone')),
    email: read(fields.email, (typed) => readEmail(typed, 'email')),
    sex: fields.sex,
    bornOn: read(fields.born_on, (typed) => readBirth(tx, typed)),
    householdId: await chooseHousehold(tx, entry, fields),
    status: fields.status,
  });
}

async function refuseTakenNumber(
  db: Db,
  { churchId, personId, memberNumber }: RollEntry,
): Promise<void> {
  const holder = memberNumber && (await findByMemberNumber(db, churchId, memberNumber));
  if (holder && holder.entry.personId !== personId)
    throw new ApiError('member_number_taken', { field: 'member_number' });
}

/** An id that is sent again must come with what it came with before. */
async function refuseOtherContent(
  tx: LocalContext,
  known: RollEntry,
  fields: MemberFields,
): Promise<void> {
  const { id, churchId, personId } = known;
  const contentOf = (entry: RollEntry, groupNames: string[] = []): object =>
    editableEntry(entry, [...new Set(groupNames.map(groupKey))].toSorted());
  // The household that the first call started is the one that its name means now.
  const blank = newEntry(tx, churchId, personId, {
    id,
    householdId: fields.household && !fields.household_id ? known.householdId : null,
  });
  const sent = await withFields(tx, blank, {
    ...fields,
    household_id: fields.household_id ?? undefined,
    new_household: false,
  });
  const joined = (await groupNamesOf(tx.db, churchId, [personId])).get(personId);
  if (!isDeepStrictEqual(contentOf(sent, fields.groups), contentOf(known, joined)))
    throw new ApiError('id_conflict');
}

/** Gives the new entry's id. */
export async function addMember(
  ctx: LocalContext,
  { church_id, _id, ...fields }: ParsedInput<typeof addRollMember>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const { church } = await requireChurchScope(
    ctx.db,
    caller.principal,
    'Roll:CanUpdate',
    church_id,
  );
  return changeRoll(ctx, church.id, async (tx) => {
    if (_id !== undefined && (await tx.db.$count(rollEntries, eq(rollEntries.id, _id))) > 0) {
      await refuseOtherContent(tx, await getOpenEntry(tx.db, church.id, _id, '_id'), fields);
      return _id;
    }
    const entry = await withFields(tx, newEntry(tx, church.id, tx.ids.uuid(), { id: _id }), fields);
    await refuseTakenNumber(tx.db, entry);
    await addEntries(tx.db, [entry]);
    await joinGroups(tx, church.id, [
      { personId: entry.personId, groupNames: fields.groups ?? [] },
    ]);
    await auditMember(tx, caller, entry, {
      action: 'roll_entry.added',
      after: { status: entry.status },
    });
    return entry.id;
  });
}

export function editMember(
  ctx: LocalContext,
  id: string,
  { version, ...fields }: ParsedInput<typeof editRollMember>['body'],
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, entry) => {
    const { churchId, personId } = entry;
    const editable = async (each: RollEntry): Promise<Record<string, unknown>> =>
      editableEntry(each, (await groupNamesOf(tx.db, churchId, [personId])).get(personId) ?? []);
    const before = await editable(entry);
    assertVersion(version, before);
    const changed = await withFields(tx, entry, fields);
    await refuseTakenNumber(tx.db, changed);
    // Else the choice of someone who turns out to be a child would come back when they come of age.
    changed.jointStatement &&= canBeJoint(changed, await todayAtChurch(tx, churchId));
    await saveEntries(tx.db, [changed]);
    await dropEmptyHouseholds(tx.db, [entry.householdId]);
    if (fields.groups) await setGroups(tx, churchId, { personId, groupNames: fields.groups });
    const after = await editable(changed);
    const differing = Object.keys(after).filter(
      (key) => !isDeepStrictEqual(before[key], after[key]),
    );
    if (differing.length === 0) return;
    await auditMember(tx, caller, entry, {
      action: 'roll_entry.changed',
      before: { status: entry.status },
      after: { status: changed.status, fields: differing },
    });
  });
}

/** The person's name stays, since a count that is not yet confirmed may hold an envelope of theirs. */
export function removeMemberEntry(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, entry) => {
    const { db } = tx;
    // This waits for a gift that is being made under their number.
    await db.select().from(rollEntries).where(eq(rollEntries.id, id)).for('update');
    const history = (await findRemovalObstacles(db, [id])).get(id);
    if (history && history !== 'has_wallet') throw new ApiError('member_has_history');
    await removeEntries(db, [entry]);
    await auditMember(tx, caller, entry, {
      action: 'roll_entry.removed',
      before: { status: entry.status },
    });
  });
}
