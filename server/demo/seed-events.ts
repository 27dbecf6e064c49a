import type { PlannedEvent } from '#common/events/api/admin-events.ts';
import { book as bookCall } from '#common/events/api/bookings.ts';
import type { BlockFields, RoomFields } from '#common/events/api/event-centers.ts';
import type { Sex } from '#common/events/kinds.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { AppContext } from '#server/app.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { book } from '#server/events/bookings/book.ts';
import { addBlock, addCenter } from '#server/events/centers/change-centers.ts';
import { addRooms } from '#server/events/centers/change-rooms.ts';
import { eventRooms } from '#server/events/core/tables/events.ts';
import { setActivities } from '#server/events/planning/change-activities.ts';
import { addEvent, setEventPublished } from '#server/events/planning/change-events.ts';
import { addField } from '#server/events/planning/change-fields.ts';
import { reserveRooms } from '#server/events/planning/reserve-rooms.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { callerFor } from './act-as.ts';
import { HEADQUARTERS } from './denomination.ts';
import type { Past } from './seed-plans.ts';

const CONVENTION_IN_DAYS = 24;

const BLOCKS: (BlockFields & { rooms: (RoomFields & { count: number })[] })[] = [
  {
    name: 'Peter House',
    sex: 'male',
    rooms: [{ name: 'P01', count: 6, type: 'Dormitory', beds: 20, price_minor: 60_00 }],
  },
  {
    name: 'Esther House',
    sex: 'female',
    rooms: [{ name: 'E01', count: 8, type: 'Dormitory', beds: 20, price_minor: 60_00 }],
  },
  {
    name: 'Garden Lodge',
    sex: 'any',
    rooms: [{ name: 'G01', count: 10, type: 'Twin room', beds: 2, price_minor: 250_00 }],
  },
];

const FIELDS: Parameters<typeof addField>[2][] = [
  {
    label: 'Meals',
    type: 'choice',
    required: true,
    options: ['Standard', 'Vegetarian', 'I bring my own'],
  },
  {
    label: 'Workshops',
    type: 'multiple_choice',
    options: ['Music', 'Marriage', 'Youth', 'Money'],
    max_selections: 2,
  },
  { label: 'Is this your first convention?', type: 'yes_no' },
];

const DAILY = [
  { start_time: '06:00', end_time: '07:00', title: 'Morning prayers', place: 'Chapel' },
  { start_time: '10:00', end_time: '12:30', title: 'Workshops', place: 'Classrooms' },
  { start_time: '18:30', end_time: '21:00', title: 'Evening service', place: 'Main hall' },
];

/** Who books, and for whom: each a name, a sex and a type of room. */
const PARTIES: [login: string, ...party: [string, Sex, string?][]][] = [
  ['member', ['Abena Mensah', 'female', 'Twin room'], ['Kofi Mensah', 'male', 'Twin room']],
  [
    'bethel',
    ['Mercy Frimpong', 'female', 'Dormitory'],
    ['Abena Frimpong', 'female', 'Dormitory'],
    ['Yaw Frimpong', 'male', 'Dormitory'],
    ['Efua Quaye', 'female'],
  ],
];

async function seedCenter(ctx: AppContext, admin: SignedInCaller): Promise<string> {
  const { _id: center_id } = await addCenter(
    ctx,
    {
      name: 'Riverside Convention Centre',
      address: '1 Sample Road, Kasoa',
      phone: '',
      currency: 'GHS',
    },
    admin,
  );
  for (const { rooms, ...block } of BLOCKS) {
    const { _id: block_id } = await addBlock(ctx, { ...block, center_id }, admin);
    for (const room of rooms) await addRooms(ctx, { ...room, block_id }, admin);
  }
  return center_id;
}

async function seedBookings(
  ctx: AppContext,
  { _id, fields, availability }: PlannedEvent,
): Promise<void> {
  for (const [index, [login, ...party]] of PARTIES.entries()) {
    const caller = await callerFor(ctx, login);
    const attendees = party.map(([name, sex, type], position) => ({
      name,
      sex,
      accommodation: availability.kinds.find((kind) => kind.type === type),
      answers: Object.fromEntries(
        fields.map((field) => [
          field._id,
          field.type === 'yes_no'
            ? position > 0
            : field.type === 'choice'
              ? field.options[position % 2]
              : field.options.slice(position, position + 1),
        ]),
      ),
    }));
    const method = { kind: 'mobile_money', phone: `024000820${index}` };
    await book(
      ctx,
      bookCall.body.parse({ booking_id: ctx.ids.uuid(), event_id: _id, attendees, method }),
      caller,
    );
  }
}

/** A convention with beds and bookings, paid to the headquarters, and a free day of Grace's own. */
export async function seedEvents(past: Past): Promise<void> {
  const { ctx, today } = past;
  past.goTo(addMs(today, -12 * DAY_MS));
  past.setDeclining(false);
  const caller = await callerFor(ctx, 'admin');
  const day = (offset: number): string =>
    addDays(dayIn(today, 'Africa/Accra'), CONVENTION_IN_DAYS + offset);

  const { _id: eventId } = await addEvent(
    ctx,
    {
      name: 'National Convention',
      description:
        'Five days of worship, teaching and fellowship for the whole church. Meals are part of the fee.\n\nBring a Bible, a notebook and your own bedsheets.',
      place: 'Riverside Convention Centre, Kasoa',
      center_id: await seedCenter(ctx, caller),
      start_day: day(0),
      end_day: day(4),
      closes_day: day(-1),
      capacity: 3000,
      fee_minor: 120_00,
      church_id: (await getChurch(ctx.db, HEADQUARTERS.code)).id,
      refund_percent: 80,
      refund_until: day(-7),
    },
    undefined,
    caller,
  );
  const planner = { eventId, caller };
  for (const field of FIELDS) await addField(ctx, planner, field);
  await setActivities(ctx, planner, [
    {
      day: day(0),
      start_time: '14:00',
      end_time: '17:00',
      title: 'Arrival and check-in',
      place: 'Main gate',
    },
    ...[1, 2, 3].flatMap((offset) => DAILY.map((each) => ({ ...each, day: day(offset) }))),
    {
      day: day(4),
      start_time: '09:00',
      end_time: '12:00',
      title: 'Closing service',
      place: 'Main hall',
    },
  ]);
  await reserveRooms(ctx, planner, idsOf(await ctx.db.select().from(eventRooms)), versionOf([]));
  await seedBookings(ctx, await setEventPublished(ctx, eventId, true, caller));

  const { id: graceId } = await getChurch(ctx.db, 'GRACE');
  const youthDay = await addEvent(
    ctx,
    {
      name: 'Youth Day',
      description: 'Games, music and lunch for everyone from 13 to 25.',
      place: 'Grace Assembly',
      start_day: day(-14),
      end_day: day(-14),
      capacity: 80,
      church_id: graceId,
      audience_id: graceId,
    },
    undefined,
    caller,
  );
  await setEventPublished(ctx, youthDay._id, true, caller);
}
