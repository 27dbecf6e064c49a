import { and, asc, eq, inArray, isNull, or } from 'drizzle-orm';
import type { OfferingType } from '#common/api/offering-types.ts';
import { nameIn, type Language, type Names } from '#common/languages.ts';
import type { Db } from '../../db/database.ts';
import { equals } from '../../lists/filters.ts';
import { churchOfferingTypes, offeringTypes } from './tables.ts';

/** What a church accepts, in the order of the form. Without a church, what all of them do. */
export async function acceptedTypes(
  db: Db,
  churchId: string | undefined,
  language: Language,
): Promise<OfferingType[]> {
  const own =
    churchId === undefined
      ? undefined
      : inArray(
          offeringTypes.id,
          db
            .select({ id: churchOfferingTypes.offeringTypeId })
            .from(churchOfferingTypes)
            .where(eq(churchOfferingTypes.churchId, churchId)),
        );
  const types = await db
    .select({ _id: offeringTypes.id, names: offeringTypes.names })
    .from(offeringTypes)
    .where(and(isNull(offeringTypes.archivedAt), or(eq(offeringTypes.everyChurch, true), own)))
    .orderBy(asc(offeringTypes.position), asc(offeringTypes.id));
  return types.map((type) => ({ ...type, name: nameIn(type.names, language) }));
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
