import { and, eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { Household, HouseholdPage } from '#common/members/api/households.ts';
import type { Page, PageQuery } from '#common/platform/api/fields.ts';
import { dayIn } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError, refuseAs } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import { offsetOf } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { ageGroupOf, canBeJoint, jointMembers } from '../core/joint-statements.ts';
import {
  households,
  rollEntries,
  type HouseholdRow,
  type RollEntry,
} from '../core/tables/people.ts';
import { loadRollMembers } from './list-roll.ts';

const NAMES_SHOWN = 4;
const ELDEST_FIRST = sql`case when ${rollEntries.bornOn} not like '-%' then ${rollEntries.bornOn}
  when ${rollEntries.isAdult} then '0' end`;

/** A household with its members, eldest first, and the day that their ages are reckoned on. */
export interface WholeHousehold {
  household: HouseholdRow;
  members: RollEntry[];
  today: string;
}

export function inHousehold({ householdId }: RollEntry): SQL {
  return sql`${rollEntries.householdId} = ${householdId}`;
}

export async function todayAtChurch(
  { db, clock }: LocalContext,
  churchId: string,
): Promise<string> {
  return dayIn(clock.now(), (await getChurch(db, churchId)).timeZone);
}

function membersOf(db: Db, householdIds: string[]): Promise<RollEntry[]> {
  return db
    .select()
    .from(rollEntries)
    .where(inArray(rollEntries.householdId, householdIds))
    .orderBy(ELDEST_FIRST, rollEntries.searchName, rollEntries.id);
}

export async function readHousehold(ctx: LocalContext, id: string): Promise<WholeHousehold> {
  const [household] = await ctx.db.select().from(households).where(eq(households.id, id));
  if (!household) throw new ApiError('household_not_found', { field: 'id' });
  const members = await membersOf(ctx.db, [id]);
  return { household, members, today: await todayAtChurch(ctx, household.churchId) };
}

/** Another church's household is refused as not found, to hide that it exists. */
export async function getAuthorizedHousehold(
  ctx: LocalContext,
  principal: Principal,
  grant: Grant,
  id: string,
): Promise<WholeHousehold> {
  const whole = await readHousehold(ctx, id);
  await requireChurchScope(ctx.db, principal, grant, whole.household.churchId).catch(
    refuseAs('household_not_found', { field: 'id' }),
  );
  return whole;
}

export function editableHousehold({ household, members }: WholeHousehold): object {
  return {
    name: household.name,
    members: members.map(({ id, isAdult, jointStatement }) => [id, isAdult, jointStatement]),
  };
}

export async function showHousehold(db: Db, whole: WholeHousehold): Promise<HouseholdPage> {
  const { household, members, today } = whole;
  const ids = idsOf(members);
  const shown = groupBy(await loadRollMembers(db, household.churchId, ids), ({ _id }) => _id);
  return {
    _id: household.id,
    church_id: household.churchId,
    name: household.name,
    members: members.flatMap((entry) =>
      (shown.get(entry.id) ?? []).map((member) => ({
        ...member,
        age_group: ageGroupOf(entry, today),
        joint_statement: entry.jointStatement && canBeJoint(entry, today),
      })),
    ),
    version: versionOf(editableHousehold(whole)),
  };
}

export async function hasJointStatement(ctx: LocalContext, entry: RollEntry): Promise<boolean> {
  if (entry.householdId === null || !entry.jointStatement) return false;
  const { members, today } = await readHousehold(ctx, entry.householdId);
  return jointMembers(members, today).some(({ id }) => id === entry.id);
}

export async function readHouseholds(
  ctx: LocalContext,
  churchId: string,
  query: PageQuery & { q?: string; first_id?: string },
): Promise<Page<Household>> {
  const { db } = ctx;
  const { q, first_id: firstId = null, page, limit } = query;
  const withMember = (which?: SQL): SQL =>
    sql`${households.id} in (select household_id from ${rollEntries} where ${and(eq(rollEntries.churchId, churchId), which)})`;
  const hasWord = (pattern: string): SQL | undefined =>
    or(like(households.searchName, pattern), withMember(like(rollEntries.searchName, pattern)));
  const rows = await db
    .select({ _id: households.id, name: households.name, total: sql<number>`count(*) over ()` })
    .from(households)
    .where(
      and(
        eq(households.churchId, churchId),
        withMember(),
        q ? matchEveryWord(q, hasWord) : undefined,
      ),
    )
    .orderBy(
      sql`${households.id} is distinct from ${firstId}`,
      households.searchName,
      households.id,
    )
    .limit(limit)
    .offset(offsetOf(query));
  const ids = rows.map(({ _id }) => _id);
  const byHousehold = groupBy(await membersOf(db, ids), ({ householdId }) => householdId);
  const today = await todayAtChurch(ctx, churchId);
  const data = rows.map(({ _id, name }) => {
    const members = byHousehold.get(_id) ?? [];
    return {
      _id,
      name,
      member_count: members.length,
      member_names: members.slice(0, NAMES_SHOWN).map((each) => each.name),
      has_joint_statement: jointMembers(members, today).length > 0,
    };
  });
  return { data, total: rows[0]?.total ?? 0, page, limit };
}
