import { asc, eq, inArray } from 'drizzle-orm';
import { churches } from '#server/churches/core/tables/churches.ts';
import { HOUSEHOLD_NAME } from '#server/members/core/household-store.ts';
import { mergedEntries, rollEntries } from '#server/members/core/tables/people.ts';
import { detailsOf } from '#server/members/roll/list-roll.ts';
import type { Db } from '#server/platform/db/database.ts';

/** What each church has written down about a person. */
export async function describeRolls(db: Db, personId: string): Promise<object[]> {
  const rows = await db
    .select({ entry: rollEntries, household: HOUSEHOLD_NAME, church: churches.name })
    .from(rollEntries)
    .innerJoin(churches, eq(churches.id, rollEntries.churchId))
    .where(eq(rollEntries.personId, personId))
    .orderBy(asc(rollEntries.createdAt));
  const merged = await db
    .select()
    .from(mergedEntries)
    .where(
      inArray(
        mergedEntries.entryId,
        rows.map(({ entry }) => entry.id),
      ),
    );
  return rows.map(({ entry, household, church }) => ({
    church,
    ...detailsOf({ ...entry, household }),
    status: entry.status,
    is_adult: entry.isAdult,
    joint_statement: entry.jointStatement,
    merged_records: merged.filter(({ entryId }) => entryId === entry.id).map(detailsOf),
  }));
}
