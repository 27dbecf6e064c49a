import { and, eq, like, sql, type SQL } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import type { Page, PageQuery } from '#common/api/fields.ts';
import { renameHousehold, type Household } from '#common/api/roll-ties.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { offsetOf } from '../../http/paging.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { everyWord } from '../../lists/filters.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { reachOf } from '../churches/reach.ts';
import { groupKey } from '../people/church-groups.ts';
import { households, rollEntries, type RollEntry } from '../people/tables.ts';
import { changeRoll } from './reach-entry.ts';

export function inHousehold({ householdId }: RollEntry): SQL {
  return sql`${rollEntries.householdId} = ${householdId}`;
}

export async function readHouseholds(
  db: Db,
  churchId: string,
  query: PageQuery & { q?: string },
): Promise<Page<Household>> {
  const { q, page, limit } = query;
  const rows = await db
    .select({
      _id: households.id,
      name: households.name,
      member_count: sql<number>`(select count(*) from roll_entries r where r.household_id = households.id)`,
      total: sql<number>`count(*) over ()`,
    })
    .from(households)
    .where(
      and(
        eq(households.churchId, churchId),
        q ? everyWord(q, (pattern) => like(households.searchName, pattern)) : undefined,
      ),
    )
    .orderBy(households.searchName, households.id)
    .limit(limit)
    .offset(offsetOf(query));
  return { data: rows, total: rows[0]?.total ?? 0, page, limit };
}

/** Two households are never joined by a slip, since they would then share a statement. */
export async function nameHousehold(
  ctx: LocalContext,
  { church_id, household, name }: ParsedInput<typeof renameHousehold>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const churchId = (await reachOf(ctx.db, caller.principal, 'Roll:CanUpdate', church_id)).church.id;
  await changeRoll(ctx, churchId, async (tx) => {
    const named = (each: string): SQL | undefined =>
      and(eq(households.churchId, churchId), eq(households.searchName, groupKey(each)));
    if (groupKey(household) !== groupKey(name) && (await tx.db.$count(households, named(name))) > 0)
      throw new ApiError('household_name_taken', { field: 'name' });
    const [renamed, other] = await tx.db
      .update(households)
      .set({ name, searchName: groupKey(name) })
      .where(named(household))
      .returning();
    if (!renamed) throw new ApiError('not_found', { field: 'household' });
    if (other) throw new ApiError('household_ambiguous', { field: 'household' });
    await auditStaff(tx, caller, {
      action: 'household.changed',
      subjectId: renamed.id,
      churchId,
      after: { name_changed: true },
    });
  });
}
