import { and, asc, eq, isNull, or, sql, type SQL } from 'drizzle-orm';
import type { OfferingType } from '#common/churches/api/offering-types.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { LANGUAGES, nameIn, type Language, type Names } from '#common/platform/languages.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { equals } from '#server/platform/lists/filters.ts';
import { churches } from './tables/churches.ts';
import { churchOfferingTypes, offeringTypes } from './tables/offering-types.ts';

/** The rows of `church_offering_types` that hold for a church: its own, and those from above it. */
function appliesToChurch(churchId: string | SQL): SQL {
  const { churchId: at, andUnder } = churchOfferingTypes;
  return sql`(${at} = ${churchId} or (${andUnder} and ${at} in (
    select unnest(array[district_id, area_id, hq_id]) from churches own where own.id = ${churchId})))`;
}

/** The types that are for a church, archived or not. */
export function isOfferedAt(churchId: string | SQL | undefined): SQL | undefined {
  const chosen =
    churchId === undefined
      ? undefined
      : sql`${offeringTypes.id} in (select offering_type_id from ${churchOfferingTypes} where ${appliesToChurch(churchId)})`;
  return or(eq(offeringTypes.everyChurch, true), chosen);
}

/** The first language in which a giver could not tell two types apart. */
export function sharedName(one: Names, other: Names): Language | undefined {
  return LANGUAGES.find(
    (language) => foldName(nameIn(one, language)) === foldName(nameIn(other, language)),
  );
}

/** A church that moves can come to take two types of one name. Each is then named with where it is from. */
async function disambiguateNames(
  db: Db,
  churchId: string,
  { id, names }: { id: string; names: Names },
): Promise<Names> {
  const [from] = await db
    .select({ name: churches.name })
    .from(churchOfferingTypes)
    .innerJoin(churches, eq(churches.id, churchOfferingTypes.churchId))
    .where(and(eq(churchOfferingTypes.offeringTypeId, id), appliesToChurch(churchId)))
    .orderBy(asc(churches.name));
  if (!from) return names;
  return Object.fromEntries(
    Object.entries(names).map(([language, name]) => [language, `${name} (${from.name})`]),
  ) as Names;
}

const readAccepted = lookup(
  { churchId: 'uuid' },
  { type: offeringTypes },
  ({
    churchId,
  }) => sql`from ${offeringTypes} where ${and(isNull(offeringTypes.archivedAt), isOfferedAt(churchId))}
    order by position, id`,
);

/** What a church accepts, in the order of the form. Without a church, what all of them do. */
export async function acceptedTypes(
  db: Db,
  churchId: string | undefined,
  language: Language,
): Promise<OfferingType[]> {
  const types = (await readAccepted(db, { churchId: churchId ?? null })).map(({ type }) => type);
  const chosen = types.filter(({ everyChurch }) => !everyChurch);
  return Promise.all(
    types.map(async (type) => {
      const twin =
        !type.everyChurch &&
        chosen.some((other) => other !== type && sharedName(type.names, other.names));
      const names =
        twin && churchId !== undefined ? await disambiguateNames(db, churchId, type) : type.names;
      return { _id: type.id, names, name: nameIn(names, language), is_tithe: type.isTithe };
    }),
  );
}

/** Every type that admins made, archived or not, and those of one church. */
export function typesToFilterBy(
  db: Db,
  churchId?: string,
): Promise<{ _id: string; names: Names }[]> {
  const { id, names, ownerId, position } = offeringTypes;
  return db
    .select({ _id: id, names })
    .from(offeringTypes)
    .where(or(isNull(ownerId), equals(ownerId, churchId)))
    .orderBy(asc(position), asc(id));
}
