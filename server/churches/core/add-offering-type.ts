import { sql } from 'drizzle-orm';
import type { Names } from '#common/platform/languages.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { churchOfferingTypes, offeringTypes, type TypePlace } from './tables/offering-types.ts';

/** Stores a type at the end of the form. With no places, it is for every church. Gives its id. */
export async function storeType(
  tx: LocalContext,
  names: Names,
  places: readonly TypePlace[],
  ownerId?: string,
): Promise<string> {
  const id = tx.ids.uuid();
  await tx.db.insert(offeringTypes).values({
    id,
    names,
    position: sql`(select coalesce(max(position), 0) + 1 from offering_types)`,
    everyChurch: places.length === 0,
    ownerId,
    createdAt: tx.clock.now(),
  });
  await storePlaces(tx.db, id, places);
  return id;
}

export async function storePlaces(
  db: Db,
  offeringTypeId: string,
  places: readonly TypePlace[],
): Promise<void> {
  if (places.length > 0)
    await db
      .insert(churchOfferingTypes)
      .values(places.map((place) => ({ ...place, offeringTypeId })));
}

/** Adds a type at the end of the form, for the churches given or else for all. Gives its id. */
export async function addOfferingType(
  tx: LocalContext,
  names: Names,
  churchIds: readonly string[] = [],
  origin: { ownerId?: string; personId?: string; address?: string } = {},
): Promise<string> {
  const { ownerId, ...who } = origin;
  const id = await storeType(
    tx,
    names,
    churchIds.map((churchId) => ({ churchId, andUnder: false })),
    ownerId,
  );
  await recordAudit(tx, {
    action: 'offering_type.added',
    subjectId: id,
    churchId: ownerId,
    ...who,
    after: { name: names.en, names, church_ids: churchIds },
  });
  return id;
}
