import { and, eq, inArray, notExists, sql, type SQL } from 'drizzle-orm';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { groupKey } from './church-groups.ts';
import { households, rollEntries, type HouseholdRow } from './tables/people.ts';

/** The name of an entry's household, in a query on `roll_entries`. */
export const HOUSEHOLD_NAME: SQL<string | null> =
  sql`(select h.name from households h where h.id = roll_entries.household_id)`;

export function newHousehold(
  { ids, clock }: LocalContext,
  churchId: string,
  name: string,
  sourceId: string | null = null,
): HouseholdRow {
  return {
    id: ids.uuid(),
    churchId,
    name,
    searchName: groupKey(name),
    sourceId,
    jointAgreedIds: null,
    createdAt: clock.now(),
  };
}

export async function addHouseholds(db: Db, added: HouseholdRow[]): Promise<void> {
  for await (const batch of inBatches(added)) await db.insert(households).values(batch);
}

export async function getHousehold(
  db: Db,
  churchId: string,
  id: string,
  field = 'id',
): Promise<HouseholdRow> {
  const [found] = await db
    .select()
    .from(households)
    .where(and(eq(households.id, id), eq(households.churchId, churchId)));
  if (!found) throw new ApiError('not_found', { field });
  return found;
}

/** The one household of that name, which is added if there is none. Of several, only `ownId` can be meant. */
export async function householdNamed(
  tx: LocalContext,
  churchId: string,
  name: string,
  ownId: string | null,
): Promise<string> {
  const named = await tx.db
    .select({ id: households.id })
    .from(households)
    .where(and(eq(households.churchId, churchId), eq(households.searchName, groupKey(name))));
  if (ownId !== null && named.some(({ id }) => id === ownId)) return ownId;
  if (named.length > 1) throw new ApiError('household_ambiguous', { field: 'household' });
  return named[0]?.id ?? startHousehold(tx, churchId, name);
}

/** Gives the id of a new household, whatever others have its name. */
export async function startHousehold(
  tx: LocalContext,
  churchId: string,
  name: string,
): Promise<string> {
  const added = newHousehold(tx, churchId, name);
  await addHouseholds(tx.db, [added]);
  return added.id;
}

/** Removes those of some households that nobody is in any longer. */
export async function dropEmptyHouseholds(db: Db, ids: (string | null)[]): Promise<void> {
  const inIt = db.select().from(rollEntries).where(eq(rollEntries.householdId, households.id));
  for await (const batch of inBatches(ids.filter((id) => id !== null)))
    await db.delete(households).where(and(inArray(households.id, batch), notExists(inIt)));
}

export async function saveHouseholdSourceIds(
  db: Db,
  given: Pick<HouseholdRow, 'id' | 'sourceId'>[],
): Promise<void> {
  for await (const batch of inBatches(given))
    await db.execute(sql`update ${households} h set source_id = s.source_id
      from ${jsonRows(households, batch)} s where h.id = s.id`);
}
