import { and, asc, eq, inArray, ne, type SQL } from 'drizzle-orm';
import type {
  Block,
  BlockFields,
  Center,
  CenterFields,
  Room,
} from '#common/events/api/event-centers.ts';
import type { Sex } from '#common/events/kinds.ts';
import { sortKeyOf } from '#common/events/room-names.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, lockKey, onlyRow } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import {
  notEnded,
  auditEventChange,
  refuseWithNames,
  assertValidPrice,
  ROOMS_LOCK,
} from '../core/event-store.ts';
import {
  attendees,
  eventBeds,
  eventBlocks,
  eventCenters,
  eventRooms,
  events,
} from '../core/tables/events.ts';
import { loadBlocks, loadCenters, loadRooms } from './list-centers.ts';

export type Changes<Fields> = Partial<Fields> & { version: string };

/** Runs a change to centers, blocks or rooms. They take turns, as they are few. */
export function withRoomsLock<Result>(
  ctx: LocalContext,
  work: (tx: LocalContext) => Promise<Result>,
): Promise<Result> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, ROOMS_LOCK);
    return work(tx);
  });
}

/** A record, if it is there and its center is one that the caller may change. */
export function getEditable<Row extends Center | Block | Room>(
  [row]: Row[],
  { principal }: SignedInCaller,
  field = 'id',
): Row {
  if (
    !row ||
    !principal.ability.can('EventCenter:CanUpdate', {
      _id: 'center' in row ? row.center._id : row._id,
    })
  )
    throw new ApiError('not_found', { field });
  return row;
}

export function refuseTakenNames(names: string[], others: { name: string }[]): void {
  const taken = new Set(others.map(({ name }) => foldName(name) || name));
  refuseWithNames(
    'name_in_use',
    'name',
    names.filter((name) => taken.has(foldName(name) || name)),
  );
}

/** Locks the events to come that have some rooms, so that nobody books them meanwhile. */
export async function lockEventsIn(tx: LocalContext, rooms: SQL): Promise<string[]> {
  const using = tx.db
    .select({ id: eventBeds.eventId })
    .from(eventBeds)
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .where(rooms);
  const rows = await tx.db
    .select({ id: events.id })
    .from(events)
    .where(and(inArray(events.id, using), notEnded(tx)))
    .orderBy(asc(events.id))
    .for('no key update');
  return idsOf(rows);
}

export function addCenter(
  ctx: LocalContext,
  fields: CenterFields,
  caller: SignedInCaller,
): Promise<Center> {
  return withRoomsLock(ctx, async (tx) => {
    const id = tx.ids.uuid();
    refuseTakenNames([fields.name], await tx.db.select().from(eventCenters));
    await tx.db.insert(eventCenters).values({ ...fields, id });
    await auditEventChange(tx, caller, {
      action: 'event_center.added',
      subjectId: id,
      after: fields,
    });
    return onlyRow(await loadCenters(tx.db, [id]));
  });
}

export function editCenter(
  ctx: LocalContext,
  id: string,
  { version, ...changes }: Changes<CenterFields>,
  caller: SignedInCaller,
): Promise<Center> {
  return withRoomsLock(ctx, async (tx) => {
    const { db } = tx;
    const { name, address, phone, currency, used_by } = getEditable(
      await loadCenters(db, [id]),
      caller,
    );
    const before = { name, address, phone, currency };
    assertVersion(version, before);
    const after = { ...before, ...changes };
    refuseTakenNames(
      [after.name],
      await db.select().from(eventCenters).where(ne(eventCenters.id, id)),
    );
    if (after.currency !== currency) {
      refuseWithNames('center_currency', 'currency', used_by);
      const prices = await db
        .selectDistinct({ minor: eventRooms.priceMinor })
        .from(eventRooms)
        .innerJoin(eventBlocks, eq(eventBlocks.id, eventRooms.blockId))
        .where(eq(eventBlocks.centerId, id));
      for (const { minor } of prices) assertValidPrice(minor, after.currency, 'currency');
    }
    await db.update(eventCenters).set(after).where(eq(eventCenters.id, id));
    await auditEventChange(tx, caller, {
      action: 'event_center.changed',
      subjectId: id,
      before,
      after,
    });
    return onlyRow(await loadCenters(db, [id]));
  });
}

export function addBlock(
  ctx: LocalContext,
  { center_id: centerId, ...fields }: BlockFields & { center_id: string },
  caller: SignedInCaller,
): Promise<Block> {
  return withRoomsLock(ctx, async (tx) => {
    const id = tx.ids.uuid();
    getEditable(await loadCenters(tx.db, [centerId]), caller, 'center_id');
    refuseTakenNames(
      [fields.name],
      await tx.db.select().from(eventBlocks).where(eq(eventBlocks.centerId, centerId)),
    );
    await tx.db
      .insert(eventBlocks)
      .values({ ...fields, id, centerId, sortKey: sortKeyOf(fields.name) });
    await auditEventChange(tx, caller, {
      action: 'event_block.added',
      subjectId: id,
      after: { ...fields, center_id: centerId },
    });
    return onlyRow(await loadBlocks(tx.db, [id]));
  });
}

async function refuseOtherSex(tx: LocalContext, blockId: string, sex: Sex): Promise<void> {
  const inBlock = eq(eventRooms.blockId, blockId);
  const eventIds = await lockEventsIn(tx, inBlock);
  const rooms = await tx.db
    .selectDistinct({ name: eventRooms.name })
    .from(eventBeds)
    .innerJoin(eventRooms, eq(eventRooms.id, eventBeds.roomId))
    .innerJoin(attendees, eq(attendees.id, eventBeds.attendeeId))
    .where(and(inBlock, inArray(eventBeds.eventId, eventIds), ne(attendees.sex, sex)));
  refuseWithNames(
    'wrong_block',
    'sex',
    rooms.map(({ name }) => name),
  );
}

export function editBlock(
  ctx: LocalContext,
  id: string,
  { version, ...changes }: Changes<BlockFields>,
  caller: SignedInCaller,
): Promise<Block> {
  return withRoomsLock(ctx, async (tx) => {
    const { name, sex, center } = getEditable(await loadBlocks(tx.db, [id]), caller);
    const before = { name, sex };
    assertVersion(version, before);
    const after = { ...before, ...changes };
    refuseTakenNames(
      [after.name],
      await tx.db
        .select()
        .from(eventBlocks)
        .where(and(eq(eventBlocks.centerId, center._id), ne(eventBlocks.id, id))),
    );
    if (after.sex !== 'any' && after.sex !== sex) await refuseOtherSex(tx, id, after.sex);
    await tx.db
      .update(eventBlocks)
      .set({ ...after, sortKey: sortKeyOf(after.name) })
      .where(eq(eventBlocks.id, id));
    await auditEventChange(tx, caller, {
      action: 'event_block.changed',
      subjectId: id,
      before,
      after,
    });
    return onlyRow(await loadBlocks(tx.db, [id]));
  });
}

const REMOVABLE = {
  event_center: { table: eventCenters, load: loadCenters },
  event_block: { table: eventBlocks, load: loadBlocks },
  event_room: { table: eventRooms, load: loadRooms },
};

/** What an event has ever used stays, so that its lists keep their names. */
export function removeUnused(
  ctx: LocalContext,
  kind: keyof typeof REMOVABLE,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  const { table, load } = REMOVABLE[kind];
  return withRoomsLock(ctx, async (tx) => {
    const { name, used_by } = getEditable<Center | Block | Room>(await load(tx.db, [id]), caller);
    refuseWithNames('in_use', 'events', used_by);
    await tx.db.delete(table).where(eq(table.id, id));
    await auditEventChange(tx, caller, {
      action: `${kind}.removed`,
      subjectId: id,
      before: { name },
    });
  });
}
