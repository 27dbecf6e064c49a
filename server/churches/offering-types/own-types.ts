import { and, asc, eq, isNull, or } from 'drizzle-orm';
import type { ChurchOfferingType } from '#common/churches/api/church-profile.ts';
import { MAX_OWN_TYPES } from '#common/churches/churches.ts';
import type { Names } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { isOfferedAt, sharedName } from '../core/accepted-types.ts';
import { addOfferingType } from '../core/offering-type-store.ts';
import { offeringTypes } from '../core/tables/offering-types.ts';

export async function typesOfChurch(db: Db, churchId: string): Promise<ChurchOfferingType[]> {
  const types = await db
    .select()
    .from(offeringTypes)
    .where(
      or(
        and(isNull(offeringTypes.archivedAt), isOfferedAt(churchId)),
        eq(offeringTypes.ownerId, churchId),
      ),
    )
    .orderBy(asc(offeringTypes.position), asc(offeringTypes.id));
  return types.map(({ id, names, isTithe, ownerId, archivedAt }) => ({
    _id: id,
    names,
    is_tithe: isTithe,
    own: ownerId === churchId,
    archived: archivedAt !== null,
  }));
}

/** Held while types change, so that their names are judged as they will be committed. */
export const TYPES_LOCK = 'offering-types';

/** A language left empty falls back to English. */
export function withoutBlanks({ en, de, fr, pt }: Names): Names {
  return { en, ...(de && { de }), ...(fr && { fr }), ...(pt && { pt }) };
}

/** No giver, in any language, may meet two types of one name. */
function refuseClash(others: ChurchOfferingType[], names: Names): void {
  const inUse = others.filter((type) => !type.archived);
  const clash = inUse.map((type) => sharedName(type.names, names)).find(Boolean);
  if (clash) throw new ApiError('name_taken', { field: `names.${clash}` });
  if (inUse.filter((type) => type.own).length >= MAX_OWN_TYPES)
    throw new ApiError('too_many_types');
}

export function addOwnType(
  ctx: LocalContext,
  churchId: string,
  { names: typed, is_tithe: isTithe = false }: { names: Names; is_tithe?: boolean },
  { principal, address }: SignedInCaller,
): Promise<ChurchOfferingType> {
  const names = withoutBlanks(typed);
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TYPES_LOCK);
    refuseClash(await typesOfChurch(tx.db, churchId), names);
    const id = await addOfferingType(tx, names, [churchId], {
      isTithe,
      ownerId: churchId,
      personId: principal.personId,
      address,
    });
    await publishToChurches(tx, [churchId]);
    return { _id: id, names, is_tithe: isTithe, own: true, archived: false };
  });
}

export function editOwnType(
  ctx: LocalContext,
  churchId: string,
  id: string,
  changes: { names?: Names; is_tithe?: boolean; archived?: boolean },
  caller: SignedInCaller,
): Promise<ChurchOfferingType> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TYPES_LOCK);
    const types = await typesOfChurch(tx.db, churchId);
    const before = types.find((type) => type._id === id && type.own);
    if (!before) throw new ApiError('not_found', { field: 'id' });
    const { archived = before.archived, is_tithe: isTithe = before.is_tithe } = changes;
    const names = withoutBlanks(changes.names ?? before.names);
    if (!archived)
      refuseClash(
        types.filter((type) => type !== before),
        names,
      );

    await tx.db
      .update(offeringTypes)
      .set({ names, isTithe, archivedAt: archived ? tx.clock.now() : null })
      .where(eq(offeringTypes.id, id));
    const after = { ...before, names, is_tithe: isTithe, archived };
    await auditStaff(tx, caller, {
      action: 'offering_type.changed',
      subjectId: id,
      churchId,
      before,
      after,
    });
    await publishToChurches(tx, [churchId]);
    return after;
  });
}
