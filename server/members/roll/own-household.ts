import { and, eq, isNotNull, ne } from 'drizzle-orm';
import type { OwnHousehold } from '#common/members/api/households.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals } from '#server/platform/lists/filters.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { ageGroupOf, canBeJoint } from '../core/joint-statements.ts';
import { rollEntries, type RollEntry } from '../core/tables/people.ts';
import { saveAgreement, saveChoice } from './edit-households.ts';
import { changeRoll } from './entry-access.ts';
import { readHousehold, type WholeHousehold } from './households.ts';

function ownEntries(db: Db, personId: string, householdId?: string): Promise<RollEntry[]> {
  return db
    .select()
    .from(rollEntries)
    .where(
      and(
        eq(rollEntries.personId, personId),
        ne(rollEntries.status, 'transferred'),
        isNotNull(rollEntries.householdId),
        equals(rollEntries.householdId, householdId),
      ),
    )
    .orderBy(rollEntries.createdAt);
}

/**
 * Whom a member would share with. Joining shows them the others' giving, so once others have chosen, only
 * someone whom they agreed to may join: not a child who has since come of age, or a lodger who moved in.
 */
function prospectsOf(
  { household, members, today }: WholeHousehold,
  own: RollEntry,
): { canJoin: boolean; isFirst: boolean; adults: RollEntry[] } {
  const others = members.filter((each) => each.id !== own.id && canBeJoint(each, today));
  const isFirst = !own.jointStatement && !others.some((each) => each.jointStatement);
  const agreed = new Set(household.jointAgreedIds);
  const mayJoin = (each: RollEntry): boolean =>
    each.jointStatement || (each.status !== 'deceased' && (isFirst || agreed.has(each.id)));
  const canJoin = canBeJoint(own, today) && mayJoin(own);
  return { canJoin, isFirst, adults: canJoin ? others.filter(mayJoin) : [] };
}

export async function describeOwnHouseholds(
  ctx: LocalContext,
  personId: string,
): Promise<OwnHousehold[]> {
  const described: OwnHousehold[] = [];
  for (const own of await ownEntries(ctx.db, personId)) {
    if (own.householdId === null) continue;
    const whole = await readHousehold(ctx, own.householdId);
    const { canJoin, adults } = prospectsOf(whole, own);
    described.push({
      _id: own.householdId,
      name: whole.household.name,
      church: { _id: own.churchId, name: (await getChurch(ctx.db, own.churchId)).name },
      age_group: ageGroupOf(own, whole.today),
      joint_statement: own.jointStatement && canJoin,
      can_join: canJoin,
      adults: adults.map(({ id, name, jointStatement }) => ({
        _id: id,
        name,
        joint_statement: jointStatement,
      })),
      give_for: whole.members
        .filter(({ id, status }) => id !== own.id && (status === 'active' || status === 'inactive'))
        .map(({ id, name }) => ({ _id: id, name }))
        // Not eldest first, which would tell their ages.
        .toSorted((one, other) => one.name.localeCompare(other.name)),
    });
  }
  return described;
}

export async function chooseOwnStatement(
  ctx: LocalContext,
  householdId: string,
  jointStatement: boolean,
  caller: SignedInCaller,
): Promise<void> {
  async function getOwn(db: Db): Promise<RollEntry> {
    const [own] = await ownEntries(db, caller.principal.personId, householdId);
    if (!own) throw new ApiError('not_found', { field: 'id' });
    return own;
  }
  await changeRoll(ctx, (await getOwn(ctx.db)).churchId, async (tx) => {
    const own = await getOwn(tx.db);
    if (jointStatement) {
      const { canJoin, isFirst, adults } = prospectsOf(await readHousehold(tx, householdId), own);
      if (!canJoin) throw new ApiError('joint_needs_office');
      if (isFirst) await saveAgreement(tx, householdId, [own, ...adults]);
    }
    await saveChoice(tx, own, { ...own, jointStatement }, caller);
  });
}
