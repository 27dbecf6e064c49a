import { sql } from 'drizzle-orm';
import type { Names } from '#common/platform/languages.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { readSetting, writeSetting } from '#server/platform/installation/settings.ts';
import { churchOfferingTypes, offeringTypes, type TypePlace } from './tables/offering-types.ts';

/** Stores a type at the end of the form. With no places, it is for every church. Gives its id. */
export async function storeType(
  tx: LocalContext,
  names: Names,
  places: readonly TypePlace[],
  { ownerId, isTithe }: { ownerId?: string; isTithe?: boolean },
): Promise<string> {
  const id = tx.ids.uuid();
  await tx.db.insert(offeringTypes).values({
    id,
    names,
    position: sql`(select coalesce(max(position), 0) + 1 from offering_types)`,
    everyChurch: places.length === 0,
    ownerId,
    isTithe,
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
  details: { isTithe?: boolean; ownerId?: string; personId?: string; address?: string } = {},
): Promise<string> {
  const { isTithe = false, ownerId, ...who } = details;
  const id = await storeType(
    tx,
    names,
    churchIds.map((churchId) => ({ churchId, andUnder: false })),
    { ownerId, isTithe },
  );
  await recordAudit(tx, {
    action: 'offering_type.added',
    subjectId: id,
    churchId: ownerId,
    ...who,
    after: { name: names.en, names, is_tithe: isTithe, church_ids: churchIds },
  });
  return id;
}

/** For a gift that comes back after its type was lost. The type returns archived, for that church, until an admin says more. */
export async function restoreType(
  tx: LocalContext,
  id: string,
  names: Names,
  churchId: string,
): Promise<void> {
  const now = tx.clock.now();
  const added = await tx.db
    .insert(offeringTypes)
    .values({
      id,
      names,
      position: sql`(select coalesce(max(position), 0) + 1 from offering_types)`,
      everyChurch: false,
      archivedAt: now,
      createdAt: now,
    })
    .onConflictDoNothing()
    .returning({ id: offeringTypes.id });
  if (added.length > 0) await storePlaces(tx.db, id, [{ churchId, andUnder: false }]);
}

const USUAL_TYPES: Names[] = [
  { en: 'Tithe', de: 'Zehnter', fr: 'Dîme', pt: 'Dízimo' },
  { en: 'Offering', de: 'Kollekte', fr: 'Offrande', pt: 'Ofertório' },
  { en: 'Missions', de: 'Mission', fr: 'Missions', pt: 'Missões' },
  { en: 'Thanksgiving', de: 'Dankopfer', fr: 'Action de grâce', pt: 'Ação de graças' },
];

/** So that the first church can take a gift. Once only: a type that an admin removes stays away. */
export function seedOfferingTypes(ctx: LocalContext): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, 'setting:shipped');
    if ((await readSetting(tx.db, 'shipped')).offering_types) return;
    for (const names of USUAL_TYPES)
      await addOfferingType(tx, names, [], { isTithe: names.en === 'Tithe' });
    await writeSetting(tx.db, 'shipped', { offering_types: true });
  });
}
