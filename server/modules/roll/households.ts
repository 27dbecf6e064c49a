import { and, count, eq, isNotNull, like, sql, type SQL } from 'drizzle-orm';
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
import { rollEntries, type RollEntry } from '../people/tables.ts';
import { changeRoll } from './reach-entry.ts';

export function inHousehold({
  churchId,
  householdKey,
}: Pick<RollEntry, 'churchId' | 'householdKey'>): SQL | undefined {
  return and(eq(rollEntries.churchId, churchId), eq(rollEntries.householdKey, householdKey ?? ''));
}

export async function readHouseholds(
  db: Db,
  churchId: string,
  query: PageQuery & { q?: string },
): Promise<Page<Household>> {
  const { q, page, limit } = query;
  const rows = await db
    .select({
      _id: sql<string>`${rollEntries.householdKey}`,
      name: sql<string>`min(${rollEntries.household})`,
      member_count: count(),
      total: sql<number>`count(*) over ()`,
    })
    .from(rollEntries)
    .where(
      and(
        eq(rollEntries.churchId, churchId),
        isNotNull(rollEntries.householdKey),
        q ? everyWord(q, (pattern) => like(rollEntries.householdKey, pattern)) : undefined,
      ),
    )
    .groupBy(rollEntries.householdKey)
    .orderBy(rollEntries.householdKey)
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
    const [oldKey, householdKey] = [groupKey(household), groupKey(name)];
    if (
      oldKey !== householdKey &&
      (await tx.db.$count(rollEntries, inHousehold({ churchId, householdKey }))) > 0
    )
      throw new ApiError('household_name_taken', { field: 'name' });
    const renamed = await tx.db
      .update(rollEntries)
      .set({ household: name, householdKey })
      .where(inHousehold({ churchId, householdKey: oldKey }))
      .returning({ personId: rollEntries.personId });
    const [first] = renamed;
    if (!first) throw new ApiError('not_found', { field: 'household' });
    await auditStaff(tx, caller, {
      action: 'household.changed',
      subjectId: first.personId,
      churchId,
      after: { name_changed: true, member_count: renamed.length },
    });
  });
}
