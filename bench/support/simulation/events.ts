import type { ShownBooking } from '#common/events/api/bookings.ts';
import type { BedKind } from '#common/events/api/events.ts';
import type { BlockSex } from '#common/events/kinds.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { HEADQUARTERS } from '#server/demo/denomination.ts';
import { addBlock, addCenter } from '#server/events/centers/change-centers.ts';
import { addRooms } from '#server/events/centers/change-rooms.ts';
import { eventRooms } from '#server/events/core/tables/events.ts';
import { addEvent, setEventPublished } from '#server/events/planning/change-events.ts';
import { reserveRooms } from '#server/events/planning/reserve-rooms.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { Booker } from './bookers.ts';
import { FIRST_SERVICE_MS, type Stage } from './stage.ts';

/** More than any gift, so that no booking's charge can be taken for a gift's. */
export const FEE_MINOR = 500_00;
export const REFUND_PERCENT = 80;
export const DORMITORY: BedKind = { type: 'Dormitory', price_minor: 60_00 };
export const LODGE: BedKind = { type: 'Lodge', price_minor: 250_00 };
const FIRST_EVENT_IN_DAYS = 60;

/** Each has one room, and the blocks are named as their keys. */
export const BLOCKS: Record<BlockSex, BedKind> = { male: DORMITORY, female: DORMITORY, any: LODGE };

/** An event as its organisers meant it, kept apart from the product. */
export interface Gathering {
  id: string;
  subaccount: string;
  capacity: number;
  bedsInBlock: number;
  /** Set when its organisers set out to cancel it. */
  calledOff?: boolean;
  /** The last answer that each of its members was given. */
  promised: Map<Booker, ShownBooking>;
}

/** Publishes an event for each capacity. They follow each other at one center, weeks after the run has ended. */
export async function planEvents(
  { backstage: ctx }: Stage,
  admin: SignedInCaller,
  capacities: number[],
): Promise<Gathering[]> {
  const church = await getChurch(ctx.db, HEADQUARTERS.code);
  const center = {
    name: 'Riverside',
    address: '1 Sample Road',
    phone: '',
    currency: 'GHS' as const,
  };
  const { _id: center_id } = await addCenter(ctx, center, admin);
  const bedsInBlock = Math.ceil(Math.max(...capacities) / 7);
  for (const [name, kind] of Object.entries(BLOCKS)) {
    const { _id: block_id } = await addBlock(
      ctx,
      { center_id, name, sex: name as BlockSex },
      admin,
    );
    await addRooms(
      ctx,
      { ...kind, block_id, name: `${name} 1`, count: 1, beds: bedsInBlock },
      admin,
    );
  }
  const roomIds = idsOf(await ctx.db.select().from(eventRooms)).sort();

  const events: Gathering[] = [];
  for (const [index, capacity] of capacities.entries()) {
    const day = addDays(dayIn(new Date(FIRST_SERVICE_MS), 'UTC'), FIRST_EVENT_IN_DAYS + 2 * index);
    const terms = { capacity, fee_minor: FEE_MINOR, refund_percent: REFUND_PERCENT };
    const where = { place: center.name, center_id, church_id: church.id };
    const fields = { ...terms, ...where, name: `Retreat ${index}`, start_day: day, end_day: day };
    const { _id: id } = await addEvent(ctx, fields, undefined, admin);
    await reserveRooms(ctx, { eventId: id, caller: admin }, roomIds, versionOf([]));
    await setEventPublished(ctx, id, true, admin);
    events.push({
      id,
      capacity,
      bedsInBlock,
      promised: new Map(),
      subaccount: church.subaccountCode ?? '',
    });
  }
  return events;
}
