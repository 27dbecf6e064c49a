import { and, asc, eq, inArray, isNotNull, isNull, like, or, sql } from 'drizzle-orm';
import type { AdminOfferingType, TypeFilters } from '#common/churches/api/admin-offering-types.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import { giftLines } from '#server/giving/core/tables/gifts.ts';
import { planLines } from '#server/giving/core/tables/recurring.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { isOfferedAt } from '../core/accepted-types.ts';
import { churchSummary } from '../core/find-church.ts';
import { atChurchNamed } from '../core/search-churches.ts';
import { churches } from '../core/tables/churches.ts';
import { churchOfferingTypes, offeringTypes } from '../core/tables/offering-types.ts';

/** What an edit form can change. */
export function editablePart({
  names,
  is_tithe,
  churches: places,
  archived,
}: Pick<AdminOfferingType, 'names' | 'is_tithe' | 'churches' | 'archived'>): object {
  return {
    names,
    is_tithe,
    archived,
    churches: places.map(({ _id, and_under }) => `${_id} ${String(and_under)}`).toSorted(),
  };
}

async function loadTypes(db: Db, ids: string[], language: Language): Promise<AdminOfferingType[]> {
  const types = await db
    .select({ type: offeringTypes, owner: churches })
    .from(offeringTypes)
    .leftJoin(churches, eq(churches.id, offeringTypes.ownerId))
    .where(inArray(offeringTypes.id, ids));
  const places = await db
    .select({ place: churchOfferingTypes, church: churches })
    .from(churchOfferingTypes)
    .innerJoin(churches, eq(churches.id, churchOfferingTypes.churchId))
    .where(inArray(churchOfferingTypes.offeringTypeId, ids))
    .orderBy(asc(churches.name), asc(churches.id));
  const placesOf = groupBy(places, ({ place }) => place.offeringTypeId);
  return types.map(({ type: { id, names, isTithe, everyChurch, archivedAt }, owner }) => {
    const shown = {
      _id: id,
      name: nameIn(names, language),
      names,
      is_tithe: isTithe,
      every_church: everyChurch,
      churches: (placesOf.get(id) ?? []).map(({ place, church }) => ({
        ...churchSummary(church),
        and_under: place.andUnder,
      })),
      owner: owner && churchSummary(owner),
      archived: archivedAt !== null,
    };
    return { ...shown, version: versionOf(editablePart(shown)) };
  });
}

export async function getType(db: Db, id: string, language: Language): Promise<AdminOfferingType> {
  const [type] = await loadTypes(db, [id], language);
  if (!type) throw new ApiError('not_found', { field: 'id' });
  return type;
}

export function typeListing(
  db: Db,
  { principal, language }: SignedInCaller,
  { q, made_by: madeBy, archived, church_id: churchId }: TypeFilters,
): Listing<AdminOfferingType> {
  const { id, names, ownerId, archivedAt, position } = offeringTypes;
  const allNames = foldedText(sql`(select string_agg(value, ' ') from jsonb_each_text(${names}))`);
  return {
    table: offeringTypes,
    scope: narrowById(principal, 'OfferingType:CanView', id),
    filter: and(
      madeBy && (madeBy === 'admins' ? isNull : isNotNull)(ownerId),
      archived === undefined ? undefined : (archived ? isNotNull : isNull)(archivedAt),
      churchId === undefined ? undefined : isOfferedAt(churchId),
      q
        ? matchEveryWord(q, (pattern) =>
            or(like(allNames, pattern), atChurchNamed(ownerId, pattern)),
          )
        : undefined,
    ),
    order: { key: sql`((${archivedAt} is not null)::int * 1e9 + ${position})`, descending: false },
    load: (ids) => loadTypes(db, ids, language),
  };
}

export async function usesOfType(
  db: Db,
  id: string,
): Promise<{ gift_count: number; recurring_count: number }> {
  return {
    gift_count: await db.$count(giftLines, eq(giftLines.offeringTypeId, id)),
    recurring_count: await db.$count(planLines, eq(planLines.offeringTypeId, id)),
  };
}
