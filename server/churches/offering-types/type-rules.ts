import { and, eq, isNull, ne } from 'drizzle-orm';
import type { AdminOfferingType } from '#common/churches/api/admin-offering-types.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn, type Names } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { sharedName } from '../core/accepted-types.ts';
import { getChurch, ancestryOf } from '../core/find-church.ts';
import {
  churchOfferingTypes,
  offeringTypes,
  type StoredType,
  type TypePlace,
} from '../core/tables/offering-types.ts';

/** A chosen church, with the ids of those above it. */
type PlaceWithAncestors = TypePlace & { line: string[] };

async function withAncestors(db: Db, place: TypePlace): Promise<PlaceWithAncestors> {
  return { ...place, line: idsOf(await ancestryOf(db, place.churchId)) };
}

/** Checks the churches that were chosen. One that is named twice counts once, at its widest. */
export async function readPlaces(
  db: Db,
  chosen: { church_id: string; and_under: boolean }[],
): Promise<PlaceWithAncestors[]> {
  const places: PlaceWithAncestors[] = [];
  for (const [churchId, same] of groupBy(chosen, (each) => each.church_id)) {
    const place = await withAncestors(db, {
      churchId,
      andUnder: same.some((each) => each.and_under),
    });
    if (place.line.length === 0) throw new ApiError('church_not_found', { field: 'churches' });
    places.push(place);
  }
  return places;
}

function includesPlace(outer: PlaceWithAncestors, inner: PlaceWithAncestors): boolean {
  return outer.andUnder ? inner.line.includes(outer.churchId) : outer.churchId === inner.churchId;
}

async function overlaps(db: Db, other: StoredType, places: PlaceWithAncestors[]): Promise<boolean> {
  if (other.everyChurch || places.length === 0) return true;
  for (const stored of await db
    .select()
    .from(churchOfferingTypes)
    .where(eq(churchOfferingTypes.offeringTypeId, other.id))) {
    const theirs = await withAncestors(db, stored);
    if (places.some((ours) => includesPlace(ours, theirs) || includesPlace(theirs, ours)))
      return true;
  }
  return false;
}

/** No giver, in any language, may meet two types of one name. With no places, it is for every church. */
export async function refuseDuplicateName(
  db: Db,
  names: Names,
  places: PlaceWithAncestors[],
  ownId?: string,
): Promise<void> {
  for (const other of await db
    .select()
    .from(offeringTypes)
    .where(isNull(offeringTypes.archivedAt))) {
    const language = other.id !== ownId && sharedName(names, other.names);
    if (!language || !(await overlaps(db, other, places))) continue;
    const owner = other.ownerId === null ? '' : ` of ${(await getChurch(db, other.ownerId)).name}`;
    const message = `Givers would also meet "${nameIn(other.names, language)}"${owner}`;
    throw new ApiError('name_taken', { details: [{ field: `names.${language}`, message }] });
  }
}

/** Call before a type stops being in use for every church. */
export async function refuseRemovingLastType(
  db: Db,
  { _id, every_church, archived }: AdminOfferingType,
): Promise<void> {
  if (!every_church || archived) return;
  const others = and(
    eq(offeringTypes.everyChurch, true),
    isNull(offeringTypes.archivedAt),
    ne(offeringTypes.id, _id),
  );
  if ((await db.$count(offeringTypes, others)) === 0) throw new ApiError('last_type');
}
