import { asc, eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { groupMembers, groups } from './tables/people.ts';

export interface GroupName {
  _id: string;
  name: string;
}

/** A person's groups, in the order in which they joined them. */
export function groupsOf(db: Db, personId: string): Promise<GroupName[]> {
  return db
    .select({ _id: groups.id, name: groups.name })
    .from(groupMembers)
    .innerJoin(groups, eq(groups.id, groupMembers.groupId))
    .where(eq(groupMembers.personId, personId))
    .orderBy(asc(groupMembers.addedAt), asc(groups.name));
}

/** The token check names one group: the first that the person joined. */
export async function clientGroupOf(db: Db, personId: string): Promise<GroupName | null> {
  return (await groupsOf(db, personId))[0] ?? null;
}

/** A filter that applies only if a group was given. */
export function inGroup(personId: SQLWrapper, groupId: string | undefined): SQL | undefined {
  if (groupId === undefined) return undefined;
  return sql`${personId} in (select person_id from group_members where group_id = ${groupId})`;
}
