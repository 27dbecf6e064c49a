import { and, eq, inArray, isNull, ne, sql } from 'drizzle-orm';
import type { Group, GroupFields } from '#common/members/api/groups.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { groupMembers, groups, people } from '../core/tables/people.ts';
import { eligibleFor, notHiddenFrom } from './find-people.ts';
import { editableOf, getGroup } from './list-groups.ts';

type GroupRow = typeof groups.$inferSelect;

async function lockGroup(db: Db, id: string): Promise<GroupRow> {
  const [group] = await db.select().from(groups).where(eq(groups.id, id)).for('update');
  if (!group) throw new ApiError('not_found', { field: 'id' });
  return group;
}

/** Two churches may each have a choir, but one church cannot have two of the same name. */
async function checkFields(db: Db, id: string, { name, church_id }: GroupFields): Promise<void> {
  if (church_id !== null) await getChurch(db, church_id);
  await lockKey(db, 'group-names');
  const namesake = and(
    ne(groups.id, id),
    eq(foldedText(groups.name), foldedText(sql`${name}::text`)),
    church_id === null ? isNull(groups.churchId) : eq(groups.churchId, church_id),
  );
  if ((await db.$count(groups, namesake)) > 0)
    throw new ApiError('group_name_taken', { field: 'name' });
}

async function record(
  tx: LocalContext,
  caller: SignedInCaller,
  { id, churchId }: Pick<GroupRow, 'id' | 'churchId'>,
  entry: Pick<AuditEntry, 'action' | 'before' | 'after'>,
): Promise<void> {
  await auditStaff(tx, caller, { ...entry, subjectId: id, churchId });
  await publishChange(tx, 'church', 'admins');
}

export function addGroup(
  ctx: LocalContext,
  fields: GroupFields,
  caller: SignedInCaller,
): Promise<Group> {
  return inTransaction(ctx, async (tx) => {
    const { name, description, church_id: churchId } = fields;
    const id = tx.ids.uuid();
    await checkFields(tx.db, id, fields);
    await tx.db
      .insert(groups)
      .values({ id, name, description, churchId, createdAt: tx.clock.now() });
    await record(tx, caller, { id, churchId }, { action: 'group.added', after: fields });
    return getGroup(tx.db, id);
  });
}

/** A church's own rename has no `version`: it sends the name alone. */
export function editGroup(
  ctx: LocalContext,
  id: string,
  { version, ...changes }: Partial<GroupFields> & { version: string | null },
  caller: SignedInCaller,
): Promise<Group> {
  return inTransaction(ctx, async (tx) => {
    const before = editableOf(await lockGroup(tx.db, id));
    if (version !== null) assertVersion(version, before);
    const after = { ...before, ...changes };
    const { name, description, church_id: churchId } = after;
    await checkFields(tx.db, id, after);
    await tx.db.update(groups).set({ name, description, churchId }).where(eq(groups.id, id));
    await record(tx, caller, { id, churchId }, { action: 'group.changed', before, after });
    return getGroup(tx.db, id);
  });
}

export function removeGroup(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const group = await lockGroup(tx.db, id);
    const { member_count } = await getGroup(tx.db, id);
    await tx.db.delete(groups).where(eq(groups.id, id));
    await record(tx, caller, group, {
      action: 'group.removed',
      before: { ...editableOf(group), member_count },
    });
  });
}

export function addMembers(
  ctx: LocalContext,
  id: string,
  personIds: string[],
  caller: SignedInCaller,
): Promise<Group> {
  return inTransaction(ctx, async (tx) => {
    const row = await lockGroup(tx.db, id);
    const wanted = [...new Set(personIds)];
    const eligible = and(
      inArray(people.id, wanted),
      eligibleFor(await getGroup(tx.db, id)),
      notHiddenFrom(caller.principal, people.id),
    );
    if ((await tx.db.$count(people, eligible)) < wanted.length)
      throw new ApiError('not_found', { field: 'person_ids' });
    const added = await tx.db
      .insert(groupMembers)
      .values(wanted.map((personId) => ({ groupId: id, personId, addedAt: tx.clock.now() })))
      .onConflictDoNothing()
      .returning();
    if (added.length > 0) {
      const after = { name: row.name, person_ids: added.map(({ personId }) => personId) };
      await record(tx, caller, row, { action: 'group.members_added', after });
    }
    return getGroup(tx.db, id);
  });
}

export function removeMember(
  ctx: LocalContext,
  id: string,
  personId: string,
  caller: SignedInCaller,
): Promise<Group> {
  return inTransaction(ctx, async (tx) => {
    const row = await lockGroup(tx.db, id);
    const removed = await tx.db
      .delete(groupMembers)
      .where(and(eq(groupMembers.groupId, id), eq(groupMembers.personId, personId)))
      .returning();
    if (removed.length > 0) {
      const before = { name: row.name, person_ids: [personId] };
      await record(tx, caller, row, { action: 'group.members_removed', before });
    }
    return getGroup(tx.db, id);
  });
}
