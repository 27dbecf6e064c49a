import { and, eq, inArray } from 'drizzle-orm';
import { editHousehold, renameHousehold } from '#common/members/api/households.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { notify } from '#server/identity/core/notify.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { groupKey } from '../core/church-groups.ts';
import { canBeJoint } from '../core/joint-statements.ts';
import { changeEntry, saveEntries } from '../core/roll-store.ts';
import { households, type HouseholdRow, type RollEntry } from '../core/tables/people.ts';
import { auditMember, changeRoll } from './entry-access.ts';
import {
  editableHousehold,
  getAuthorizedHousehold,
  readHousehold,
  type WholeHousehold,
} from './households.ts';

type Changes = ParsedInput<typeof editHousehold>['body'];

async function rename(
  tx: LocalContext,
  { id, churchId, name: before }: HouseholdRow,
  name: string,
  caller: SignedInCaller,
): Promise<void> {
  if (name === before) return;
  await tx.db
    .update(households)
    .set({ name, searchName: groupKey(name) })
    .where(eq(households.id, id));
  await auditStaff(tx, caller, {
    action: 'household.changed',
    subjectId: id,
    churchId,
    after: { name_changed: true },
  });
}

/** Saves and audits a change to a member's age group or choice. */
export async function saveChoice(
  tx: LocalContext,
  before: RollEntry,
  after: RollEntry,
  caller: SignedInCaller,
): Promise<void> {
  if (before.isAdult === after.isAdult && before.jointStatement === after.jointStatement) return;
  const choiceOf = (entry: RollEntry): object => ({
    is_adult: entry.isAdult,
    joint_statement: entry.jointStatement,
  });
  await saveEntries(tx.db, [after]);
  await auditMember(tx, caller, after, {
    action: 'roll_entry.changed',
    before: choiceOf(before),
    after: choiceOf(after),
  });
}

export async function saveAgreement(
  { db }: LocalContext,
  householdId: string,
  among: RollEntry[],
): Promise<void> {
  await db
    .update(households)
    .set({ jointAgreedIds: idsOf(among) })
    .where(eq(households.id, householdId));
}

function withChoices({ members, today }: WholeHousehold, sent: Changes['members']): RollEntry[] {
  const byId = new Map(members.map((entry) => [entry.id, entry]));
  for (const { _id, is_adult: isAdult, joint_statement: wanted } of sent) {
    const entry = byId.get(_id);
    if (!entry) throw new ApiError('member_not_found', { field: 'members' });
    const changed = entry.transferredToId === null ? changeEntry(entry, { isAdult }) : entry;
    const mayShare = canBeJoint(changed, today);
    if (wanted && !mayShare) throw new ApiError('joint_needs_adult', { field: 'members' });
    byId.set(_id, { ...changed, jointStatement: mayShare && (wanted ?? entry.jointStatement) });
  }
  return [...byId.values()];
}

/** Staff speak for a member here, so one who has an account is told, and can withdraw. */
async function notifyOfJointStatement(
  tx: LocalContext,
  name: string,
  joined: RollEntry[],
): Promise<void> {
  const personIds = joined.map(({ personId }) => personId);
  const theirs = await tx.db
    .select({ id: accounts.id })
    .from(accounts)
    .where(and(inArray(accounts.personId, personIds), eq(accounts.status, 'active')));
  for (const { id } of theirs) {
    await notify(tx, id, 'joint_statement', { values: { household: name }, link: '/auth/account' });
    await publishChange(tx, 'giving', id);
  }
}

export async function changeHousehold(
  ctx: LocalContext,
  id: string,
  { version, name, members: sent }: Changes,
  caller: SignedInCaller,
): Promise<void> {
  const { churchId } = (await getAuthorizedHousehold(ctx, caller.principal, 'Roll:CanUpdate', id))
    .household;
  await changeRoll(ctx, churchId, async (tx) => {
    const whole = await readHousehold(tx, id);
    const { household, members, today } = whole;
    assertVersion(version, editableHousehold(whole));
    await rename(tx, household, name ?? household.name, caller);
    const changed = withChoices(whole, sent);
    for (const [index, before] of members.entries())
      await saveChoice(tx, before, changed[index] ?? before, caller);

    const chosen = changed.filter((each) => each.jointStatement);
    const hadChosen = new Set(idsOf(members.filter((each) => each.jointStatement)));
    const joined = chosen.filter((each) => !hadChosen.has(each.id));
    if (joined.length === 0 && chosen.length === hadChosen.size) return;
    // The first to choose waits for any of the adults. Else it is among those whom staff have named.
    const isFirst = hadChosen.size === 0 && chosen.length === 1;
    await saveAgreement(
      tx,
      id,
      isFirst ? changed.filter((each) => canBeJoint(each, today)) : chosen,
    );
    await notifyOfJointStatement(tx, name ?? household.name, joined);
  });
}

/** A caller who knows households only by name could no longer tell two of one name apart. */
export async function renameByName(
  ctx: LocalContext,
  { church_id, household, name }: ParsedInput<typeof renameHousehold>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const churchId = (await requireChurchScope(ctx.db, caller.principal, 'Roll:CanUpdate', church_id))
    .church.id;
  await changeRoll(ctx, churchId, async (tx) => {
    const named = (each: string): Promise<HouseholdRow[]> =>
      tx.db
        .select()
        .from(households)
        .where(and(eq(households.churchId, churchId), eq(households.searchName, groupKey(each))));
    const [found, other] = await named(household);
    if (!found) throw new ApiError('not_found', { field: 'household' });
    if (other) throw new ApiError('household_ambiguous', { field: 'household' });
    if ((await named(name)).some(({ id }) => id !== found.id))
      throw new ApiError('household_name_taken', { field: 'name' });
    await rename(tx, found, name, caller);
  });
}
