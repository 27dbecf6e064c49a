import { and, eq, inArray, notExists, sql, type SQL } from 'drizzle-orm';
import { foldName } from '#common/platform/fold-name.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { groupMembers, groups } from './tables/people.ts';

interface Joining {
  personId: string;
  groupNames: string[];
}

export function groupKey(name: string): string {
  return foldName(name) || name;
}

function ownGroups(churchId: string): SQL {
  return sql`${groupMembers.groupId} in (select id from ${groups} where church_id = ${churchId})`;
}

/** The names of the church's groups that each of some people is in. */
export async function groupNamesOf(
  db: Db,
  churchId: string,
  personIds: string[],
): Promise<Map<string, string[]>> {
  const rows = await queryRows<{ person_id: string; names: string[] }>(
    db,
    // Person by person, as a join is planned badly after an import, until the tables have been analysed.
    sql`select person_id, array_agg(name order by name) as names
        from unnest(${`{${[...new Set(personIds)].join(',')}}`}::text::uuid[]) wanted (person_id), lateral (
          select (select g.name from ${groups} g where g.id = m.group_id and g.church_id = ${churchId})
          from ${groupMembers} m where m.person_id = wanted.person_id offset 0) joined (name)
        where name is not null group by person_id`,
  );
  return new Map(rows.map((row) => [row.person_id, row.names]));
}

/** Puts people in the church's groups, by name, and adds the groups that it lacks. */
export async function joinGroups(
  tx: LocalContext,
  churchId: string,
  joining: Joining[],
): Promise<void> {
  const wanting = joining.filter(({ groupNames }) => groupNames.length > 0);
  if (wanting.length === 0) return;
  const addedAt = tx.clock.now();
  const known = await tx.db.select().from(groups).where(eq(groups.churchId, churchId));
  const idOf = new Map(known.map(({ id, name }) => [groupKey(name), id]));
  for await (const batch of inBatches(wanting)) {
    const added: (typeof groups.$inferInsert)[] = [];
    const members = batch.flatMap(({ personId, groupNames }) =>
      groupNames.map((name) => {
        const groupId = idOf.get(groupKey(name)) ?? tx.ids.uuid();
        if (!idOf.has(groupKey(name)))
          added.push({ id: groupId, name, description: '', churchId, createdAt: addedAt });
        idOf.set(groupKey(name), groupId);
        return { groupId, personId, addedAt };
      }),
    );
    for await (const some of inBatches(added)) await tx.db.insert(groups).values(some);
    await tx.db.execute(
      sql`insert into ${groupMembers} select * from ${jsonRows(groupMembers, members)} on conflict do nothing`,
    );
  }
}

/** Makes these the church's groups that a person is in. Other churches' groups stay as they are. */
export async function setGroups(
  tx: LocalContext,
  churchId: string,
  joining: Joining,
): Promise<void> {
  const kept = new Set(joining.groupNames.map(groupKey));
  const all = await tx.db.select().from(groups).where(eq(groups.churchId, churchId));
  const left = idsOf(all.filter(({ name }) => !kept.has(groupKey(name))));
  await tx.db
    .delete(groupMembers)
    .where(and(eq(groupMembers.personId, joining.personId), inArray(groupMembers.groupId, left)));
  await joinGroups(tx, churchId, [joining]);
}

/** Takes a person out of a church's groups, and gives their ids. */
export async function leaveGroups(db: Db, churchId: string, personId: string): Promise<string[]> {
  const left = await db
    .delete(groupMembers)
    .where(and(eq(groupMembers.personId, personId), ownGroups(churchId)))
    .returning();
  return left.map(({ groupId }) => groupId);
}

export async function leaveAllGroups(db: Db, personId: string): Promise<void> {
  await db.delete(groupMembers).where(eq(groupMembers.personId, personId));
}

export async function removeFromGroups(
  db: Db,
  members: { groupId: string; personId: string }[],
): Promise<void> {
  await db.execute(sql`delete from ${groupMembers} m using ${jsonRows(groupMembers, members)} s
    where m.group_id = s.group_id and m.person_id = s.person_id`);
}

export async function dropEmptyGroups(db: Db, ids: string[]): Promise<void> {
  const isEmpty = notExists(
    db.select().from(groupMembers).where(eq(groupMembers.groupId, groups.id)),
  );
  for await (const batch of inBatches(ids))
    await db.delete(groups).where(and(inArray(groups.id, batch), isEmpty));
}

/** Puts a person back in those of the groups that are still there. */
export async function rejoinGroups(
  tx: LocalContext,
  personId: string,
  groupIds: string[],
): Promise<void> {
  const still = await tx.db.select().from(groups).where(inArray(groups.id, groupIds));
  const addedAt = tx.clock.now();
  if (still.length > 0)
    await tx.db
      .insert(groupMembers)
      .values(still.map(({ id }) => ({ groupId: id, personId, addedAt })))
      .onConflictDoNothing();
}

/** Hands one person's groups to another: those of one church, or all. */
export async function moveGroups(
  db: Db,
  fromId: string,
  toId: string,
  churchId?: string,
): Promise<void> {
  const theirs = and(
    eq(groupMembers.personId, fromId),
    churchId === undefined ? undefined : ownGroups(churchId),
  );
  const left = await db.delete(groupMembers).where(theirs).returning();
  if (left.length > 0)
    await db
      .insert(groupMembers)
      .values(left.map((each) => ({ ...each, personId: toId })))
      .onConflictDoNothing();
}

/** A lone group with a comma in its name ends with a semicolon, so that an import does not part it. */
export function groupsCell(names: string[]): string {
  const cell = names.join('; ');
  return names.length === 1 && cell.includes(',') ? `${cell};` : cell;
}
