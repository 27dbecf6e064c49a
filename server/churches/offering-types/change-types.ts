import { and, asc, eq, isNull } from 'drizzle-orm';
import {
  addAdminType,
  moveAdminType,
  type AdminOfferingType,
  type TypeChanges,
} from '#common/churches/api/admin-offering-types.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { storePlaces, storeType } from '../core/offering-type-store.ts';
import { churchOfferingTypes, offeringTypes } from '../core/tables/offering-types.ts';
import { editablePart, getType, usesOfType } from './list-types.ts';
import { TYPES_LOCK, withoutBlanks } from './own-types.ts';
import { readPlaces, refuseRemovingLastType, refuseDuplicateName } from './type-rules.ts';

type Verb = 'added' | 'changed' | 'archived' | 'restored' | 'removed';

function withTypesLock<Result>(
  ctx: LocalContext,
  work: (tx: LocalContext) => Promise<Result>,
): Promise<Result> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TYPES_LOCK);
    const result = await work(tx);
    await publishChange(tx, 'church', 'admins');
    return result;
  });
}

function audited({
  names,
  is_tithe,
  every_church,
  churches: places,
  archived,
}: AdminOfferingType): object {
  const named = (andUnder: boolean): string[] =>
    places.filter((each) => each.and_under === andUnder).map(({ name }) => name);
  return {
    name: names.en,
    names,
    is_tithe,
    every_church,
    churches: named(false),
    churches_and_under: named(true),
    archived,
  };
}

function auditType(
  tx: LocalContext,
  caller: SignedInCaller,
  verb: Verb,
  type: AdminOfferingType,
  before?: AdminOfferingType,
): Promise<void> {
  return auditStaff(tx, caller, {
    action: `offering_type.${verb}`,
    subjectId: type._id,
    churchId: type.owner?._id,
    before: before && audited(before),
    after: verb === 'removed' ? undefined : audited(type),
  });
}

export function addType(
  ctx: LocalContext,
  body: ParsedInput<typeof addAdminType>['body'],
  caller: SignedInCaller,
): Promise<AdminOfferingType> {
  const names = withoutBlanks(body.names);
  return withTypesLock(ctx, async (tx) => {
    const places = await readPlaces(tx.db, body.churches ?? []);
    await refuseDuplicateName(tx.db, names, places);
    const id = await storeType(tx, names, places, { isTithe: body.is_tithe });
    const type = await getType(tx.db, id, caller.language);
    await auditType(tx, caller, 'added', type);
    return type;
  });
}

export function editType(
  ctx: LocalContext,
  id: string,
  changes: TypeChanges,
  caller: SignedInCaller,
): Promise<AdminOfferingType> {
  return withTypesLock(ctx, async (tx) => {
    const { db } = tx;
    const before = await getType(db, id, caller.language);
    assertVersion(changes.version, editablePart(before));
    if (before.owner && changes.churches) throw new ApiError('own_type', { field: 'churches' });
    const { archived = before.archived } = changes;
    const names = withoutBlanks(changes.names ?? before.names);
    const places = await readPlaces(
      db,
      changes.churches ??
        before.churches.map(({ _id, and_under }) => ({ church_id: _id, and_under })),
    );
    const everyChurch = changes.churches ? places.length === 0 : before.every_church;
    if (archived || !everyChurch) await refuseRemovingLastType(db, before);
    if (!archived) await refuseDuplicateName(db, names, places, id);

    const switched = archived !== before.archived;
    await db
      .update(offeringTypes)
      .set({
        names,
        isTithe: changes.is_tithe,
        everyChurch,
        ...(switched && { archivedAt: archived ? tx.clock.now() : null }),
      })
      .where(eq(offeringTypes.id, id));
    await db.delete(churchOfferingTypes).where(eq(churchOfferingTypes.offeringTypeId, id));
    await storePlaces(db, id, places);
    const after = await getType(db, id, caller.language);
    const switchedTo = archived ? 'archived' : 'restored';
    if (after.version !== before.version)
      await auditType(tx, caller, switched ? switchedTo : 'changed', after, before);
    await publishToChurches(tx, [after.owner?._id ?? null]);
    return after;
  });
}

export function moveType(
  ctx: LocalContext,
  id: string,
  direction: 'up' | 'down',
  caller: SignedInCaller,
): Promise<CallOutput<typeof moveAdminType>> {
  return withTypesLock(ctx, async (tx) => {
    const all = await tx.db
      .select()
      .from(offeringTypes)
      .where(and(isNull(offeringTypes.ownerId), isNull(offeringTypes.archivedAt)))
      .orderBy(asc(offeringTypes.position), asc(offeringTypes.id));
    const from = all.findIndex((each) => each.id === id);
    const to = from + (direction === 'up' ? -1 : 1);
    const [own, other] = [all[from], all[to]];
    if (!own) throw new ApiError('not_found', { field: 'id' });
    if (!other) return { place: from + 1, of: all.length };
    await tx.db
      .update(offeringTypes)
      .set({ position: other.position })
      .where(eq(offeringTypes.id, id));
    await tx.db
      .update(offeringTypes)
      .set({ position: own.position })
      .where(eq(offeringTypes.id, other.id));
    const name = own.names.en;
    await auditStaff(tx, caller, {
      action: 'offering_type.reordered',
      subjectId: id,
      before: { name, place: from + 1 },
      after: { name, place: to + 1 },
    });
    return { place: to + 1, of: all.length };
  });
}

export function removeType(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return withTypesLock(ctx, async (tx) => {
    const own = eq(offeringTypes.id, id);
    // This waits for any gift that is being recorded with it.
    await tx.db.select().from(offeringTypes).where(own).for('update');
    const type = await getType(tx.db, id, caller.language);
    const { gift_count: giftCount, recurring_count: planCount } = await usesOfType(tx.db, id);
    const details = [
      giftCount > 0 && { field: 'gifts', message: `Gifts that name it: ${giftCount}` },
      planCount > 0 && {
        field: 'recurring_offerings',
        message: `Recurring offerings that name it: ${planCount}`,
      },
    ].filter((each) => each !== false);
    if (details.length > 0) throw new ApiError('in_use', { details });
    await refuseRemovingLastType(tx.db, type);
    await tx.db.delete(churchOfferingTypes).where(eq(churchOfferingTypes.offeringTypeId, id));
    await tx.db.delete(offeringTypes).where(own);
    await auditType(tx, caller, 'removed', type, type);
    await publishToChurches(tx, [type.owner?._id ?? null]);
  });
}
