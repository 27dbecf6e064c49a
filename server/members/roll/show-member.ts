import { and, count, desc, eq, isNotNull, ne, sql } from 'drizzle-orm';
import type { RollMemberPage, RollSummary } from '#common/members/api/roll.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { inLineage } from '../core/roll-store.ts';
import { groupMembers, groups, mergedEntries, rollEntries } from '../core/tables/people.ts';
import { getEntry } from './entry-access.ts';
import { hasJointStatement, inHousehold } from './households.ts';
import { detailsOf, loadRollMembers } from './list-roll.ts';
import { findUndoableTransfer } from './transfer-members.ts';
import { canUndo } from './undo-merge.ts';
import { waitingAt } from './waiting-accounts.ts';

const HOUSEMATES_SHOWN = 50;

export async function showMember(ctx: LocalContext, id: string): Promise<RollMemberPage> {
  const { db } = ctx;
  const entry = await getEntry(db, id);
  const { churchId, householdId } = entry;
  const housemates =
    householdId === null
      ? []
      : await db
          .select({ _id: rollEntries.id, name: rollEntries.name })
          .from(rollEntries)
          .where(and(inHousehold(entry), ne(rollEntries.id, id)))
          .orderBy(rollEntries.searchName)
          .limit(HOUSEMATES_SHOWN);
  const merged = await db
    .select()
    .from(mergedEntries)
    .where(eq(mergedEntries.entryId, id))
    .orderBy(mergedEntries.mergedAt);
  const [from = null] = await db
    .select({ _id: churches.id, name: churches.name })
    .from(rollEntries)
    .innerJoin(churches, eq(churches.id, rollEntries.churchId))
    // A transfer that was taken back leaves an entry with no date there, and they did not come from it.
    .where(
      and(
        inLineage(entry),
        eq(rollEntries.transferredToId, churchId),
        isNotNull(rollEntries.transferredAt),
      ),
    )
    .orderBy(desc(rollEntries.transferredAt))
    .limit(1);
  return {
    ...onlyRow(await loadRollMembers(db, churchId, [id])),
    housemates,
    has_joint_statement: await hasJointStatement(ctx, entry),
    merged: merged.map((record) => ({ ...detailsOf(record), can_undo: canUndo(record) })),
    transferred_from: from,
    can_take_back: (await findUndoableTransfer(ctx, entry)) !== undefined,
  };
}

export async function summarizeRoll(db: Db, churchId: string): Promise<RollSummary> {
  const { highest } = onlyRow(
    await queryRows<{ highest: number }>(
      db,
      sql`select coalesce(max(member_number::bigint), 0) as highest from (
            select member_number from ${rollEntries} where church_id = ${churchId}
            union all select member_number from ${mergedEntries} where church_id = ${churchId}) numbers
          where member_number ~ '^[0-9]{1,12}$'`,
    ),
  );
  return {
    active: await db.$count(
      rollEntries,
      and(eq(rollEntries.churchId, churchId), eq(rollEntries.status, 'active')),
    ),
    accounts_waiting: await db.$count(accounts, waitingAt(churchId, false)),
    next_number: String(highest + 1),
    groups: await db
      .select({ _id: groups.id, name: groups.name, member_count: count(groupMembers.personId) })
      .from(groups)
      .leftJoin(groupMembers, eq(groupMembers.groupId, groups.id))
      .where(eq(groups.churchId, churchId))
      .groupBy(groups.id)
      .orderBy(groups.name),
  };
}
