import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { formOf, ok, outcome, photo } from '#server/testing/test-accounts.ts';
import { csvOf, refusal } from '#server/testing/test-church.ts';
import { DORM, man, test, TWIN, woman } from '#server/testing/test-events.ts';

test('rooms are added many at once, listed, exported, and kept from changes that would undo a booking', async ({
  app,
  planner,
}) => {
  const { admin } = planner;
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 11, 2],
    ['Lodge', 'any', TWIN, 1, 2],
  );
  const { _id: center, rooms } = event.venue;
  const listed = await admin.list(`admin/event-accommodations/query?center_id=${center}&sex=male`);
  expect(listed.map(({ name }) => name).join()).toBe('M1,M2,M3,M4,M5,M6,M7,M8,M9,M10,M11');
  expect(await admin.read(`admin/event-centers/${center}`)).toMatchObject({
    block_count: 2,
    room_count: 12,
    bed_count: 24,
    used_by: ['Easter Convention'],
  });
  expect(await csvOf(admin.get('admin/event-accommodations/query/export?q=twin'))).toMatchObject([
    { Block: 'Lodge', For: 'Anyone', Name: 'L1', Beds: '2', 'Price of a bed': '90.00' },
  ]);
  expect(
    await csvOf(admin.get('admin/event-blocks/export/all?sex=male&language=de')),
  ).toMatchObject([{ Für: 'Männer', Betten: '22' }]);
  expect(await csvOf(admin.get('admin/event-centers/export/all'))).toMatchObject([{ Rooms: '12' }]);

  await event.paid('member', man('Kofi', DORM), man('Yaw', DORM));
  const [block, room] = [
    `admin/event-blocks/${listed[0].block._id}`,
    `admin/event-accommodations/${rooms.M1}`,
  ];
  const more = { block_id: listed[0].block._id, name: 'M11', count: 3, beds: 2, ...DORM };
  for (const [expected, answering] of [
    ['name_in_use name', () => admin.post('admin/event-accommodations', more)],
    ['price_out_of_range price_minor', () => admin.put(room, { price_minor: 5 })],
    ['beds_below_booked beds', () => admin.put(room, { beds: 1 })],
    ['wrong_block sex', () => admin.put(block, { sex: 'female' })],
    [
      'center_currency currency',
      () => admin.put(`admin/event-centers/${center}`, { currency: 'USD' }),
    ],
    ...[room, block, `admin/event-centers/${center}`].map((path) => [
      'in_use events',
      () => admin.send('DELETE', path),
    ]),
  ])
    expect(await refusal(answering())).toBe(expected);
  expect(await app.count('event_rooms')).toBe(12);

  await ok(admin.put(room, { beds: 5, version: listed[0].version }));
  expect(await outcome(admin.put(room, { beds: 6, version: listed[0].version }))).toBe(
    'stale_edit',
  );
  expect((await admin.read(`${event.at}/accommodations`)).blocks[1].rooms[0]).toMatchObject({
    name: 'M1',
    beds: 5,
    taken: 2,
  });

  const spare = await planner.center(['Hut', 'any', DORM, 2, 1]);
  await ok(admin.send('DELETE', `admin/event-centers/${spare._id}`));
  expect(await app.count('event_rooms')).toBe(12);
});

test('an event is made from a form with its picture, and only its audience sees it once it is published', async ({
  app,
  planner,
  office,
  users,
}) => {
  const { admin, terms } = planner;
  const fields = terms({
    _id: randomUUID(),
    capacity: '',
    audience_id: office.ids.GRACE,
    refund_percent: 50,
  });
  const add = async () =>
    ok(admin.post('admin/events', formOf(fields, ['picture', 'tent.jpg', await photo()])));
  const event = await add();
  expect(await add()).toEqual(event);
  expect(event).toMatchObject({
    status: 'draft',
    capacity: null,
    fee_minor: 10_000,
    currency: 'GHS',
    refund_until: '2027-03-24',
  });
  expect((await fetch(app.origin + event.picture_url)).headers.get('content-type')).toBe(
    'image/jpeg',
  );

  const at = `admin/events/${event._id}`;
  const seen = () =>
    Promise.all(
      [office.as('member'), office.as('bethel'), users.guest].map(
        async (each) => (await ok(each.get('events'))).total,
      ),
    );
  expect(await seen()).toEqual([0, 0, 0]);
  await ok(admin.post(`${at}/publish`));
  expect(await seen()).toEqual([1, 0, 0]);
  const booking = { booking_id: randomUUID(), event_id: event._id, attendees: [man('Kofi')] };
  expect(await outcome(office.as('bethel').post('member/bookings', booking))).toBe(
    'event_not_found',
  );
  await ok(admin.put(at, { audience_id: null }));
  expect(await seen()).toEqual([1, 1, 1]);
  expect(await outcome(admin.put(at, { name: 'Other', version: event.version }))).toBe(
    'stale_edit',
  );
  await ok(admin.post(`${at}/unpublish`));
  expect(await seen()).toEqual([0, 0, 0]);

  await ok(admin.send('DELETE', at));
  expect([await app.count('events'), await app.count(`uploads where kind = 'picture'`)]).toEqual([
    0, 0,
  ]);
  expect(
    (await app.rows(`select action from audit_entries where subject_id = '${event._id}'`))
      .map(({ action }) => action)
      .toSorted(),
  ).toEqual([
    'event.added',
    'event.changed',
    'event.published',
    'event.removed',
    'event.unpublished',
  ]);
});

test('what cannot be is refused with its cause', async ({ planner, office }) => {
  const { admin, terms } = planner;
  const event = await planner.publish({ capacity: 5 }, ['Women', 'female', DORM, 2, 2]);
  const { at, venue } = event;
  const talk = { title: 'Last talk', day: '2027-03-29', start_time: '09:00' };
  const { activities } = await ok(
    admin.put(`${at}/activities`, {
      activities: [talk, { ...talk, title: 'First talk', day: '2027-03-25' }],
    }),
  );
  expect(activities.map(({ title }) => title)).toEqual(['First talk', 'Last talk']);
  await event.paid('member', woman('Ama', DORM), woman('Esi'));

  const later = await ok(
    admin.post(
      'admin/events',
      terms({
        name: 'Youth Camp',
        center_id: venue._id,
        start_day: '2027-03-29',
        end_day: '2027-04-02',
      }),
    ),
  );
  const camp = `admin/events/${later._id}`;
  const promise = (path, ...accommodation_ids) =>
    admin.put(`${path}/accommodations`, { accommodation_ids });
  expect((await promise(camp, venue.rooms.W2)).body).toMatchObject({
    code: 'room_promised',
    message: expect.stringContaining('W2: Easter Convention'),
  });
  await ok(admin.put(camp, { start_day: '2027-03-30' }));
  await ok(promise(camp, venue.rooms.W2));

  for (const [expected, answering] of [
    [
      'end_before_start end_day',
      () => admin.post('admin/events', terms({ end_day: '2027-03-24' })),
    ],
    [
      'end_before_start closes_day',
      () => admin.put(at, { opens_day: '2027-02-02', closes_day: '2027-02-01' }),
    ],
    ['after_event closes_day', () => admin.put(at, { closes_day: '2027-03-30' })],
    ['event_too_long end_day', () => admin.put(at, { end_day: '2028-03-29' })],
    ['outside_event day', () => admin.post(`${at}/activities`, { ...talk, day: '2027-03-30' })],
    [
      'end_before_start end_time',
      () => admin.put(`${at}/activities/${activities[1]._id}`, { end_time: '08:00' }),
    ],
    [
      'dates_in_past end_day',
      () => admin.put(at, { start_day: '2026-03-25', end_day: '2026-03-29' }),
    ],
    ['activities_outside_event end_day', () => admin.put(at, { end_day: '2027-03-28' })],
    ['room_promised end_day', () => admin.put(at, { end_day: '2027-03-30' })],
    ['capacity_below_booked capacity', () => admin.put(at, { capacity: 1 })],
    ['room_occupied accommodation_ids', () => promise(at, venue.rooms.W2)],
    ['room_occupied center_id', () => admin.put(at, { center_id: null })],
    ['other_center accommodation_ids', () => promise(at, venue.rooms.W1, randomUUID())],
    ['paid_church_fixed church_id', () => admin.put(at, { church_id: office.ids.BETHEL })],
    [
      'options_needed options',
      () =>
        admin.post(`${at}/fields`, { label: 'Meal', type: 'choice', options: ['Rice', 'Rice'] }),
    ],
    ['event_has_bookings', () => admin.send('DELETE', at)],
  ])
    expect(await refusal(answering())).toBe(expected);
  expect(await admin.read(at)).toMatchObject({
    end_day: '2027-03-29',
    capacity: 5,
    booked_count: 2,
    center: { _id: venue._id },
  });
});

test('answers are checked, and outlast any change to their questions', async ({
  planner,
  office,
}) => {
  const { admin } = planner;
  const event = await planner.publish({ fee_minor: 0 });
  const { at } = event;
  let fields;
  for (const field of [
    { label: 'Meal', type: 'choice', required: true, options: ['Rice', 'Banku'] },
    { label: 'Talks', type: 'multiple_choice', options: ['A', 'B', 'C'], max_selections: 2 },
    { label: 'Note', type: 'text', max_length: 5 },
    { label: 'Born', type: 'date' },
    { label: 'Age', type: 'number' },
    { label: 'First time', type: 'yes_no', required: true },
  ])
    ({ fields } = await ok(admin.post(`${at}/fields`, field)));
  const [meal, talks, note, born, age, first] = fields.map(({ _id }) => _id);
  const answers = {
    [meal]: 'Banku',
    [talks]: ['A', 'C'],
    [note]: '=1+1',
    [born]: '1990-03-04',
    [age]: 0,
    [first]: false,
  };
  const book = (changes?) =>
    event.book('member', woman('Ɔsɛe', null, { answers: { ...answers, ...changes } }));
  for (const [code, field, value] of [
    ['answer_missing', meal, ''],
    ['answer_invalid', meal, 'Fufu'],
    ['too_many_choices', talks, ['A', 'B', 'C']],
    ['answer_too_long', note, 'Too long'],
  ])
    expect(await refusal(book({ [field]: value }))).toBe(`${code} attendees.0.answers.${field}`);

  const booking = await ok(book());
  expect(booking).toMatchObject({
    status: 'confirmed',
    payment: null,
    attendees: [{ ticket_code: expect.any(String) }],
  });
  await ok(admin.put(`${at}/fields/${meal}`, { label: 'Lunch', type: 'number' }));
  await ok(admin.send('DELETE', `${at}/fields/${talks}`));
  await ok(admin.put(`${at}/fields`, { field_ids: [first, age, born, note, meal] }));

  const kept = await event.read('member', booking);
  expect(kept.attendees).toEqual(booking.attendees);
  expect(kept.event.fields.map(({ label }) => label)).toEqual([
    'First time',
    'Age',
    'Born',
    'Note',
    'Lunch',
  ]);
  expect(await csvOf(admin.get(`${at}/attendees/export/all`))).toMatchObject([
    {
      Name: 'Ɔsɛe',
      Lunch: '',
      'Meal (no longer asked)': 'Banku',
      'Talks (no longer asked)': 'A, C',
      Note: "'=1+1",
      Born: '04-03-1990',
      Age: '0',
      'First time': 'No',
    },
  ]);
  expect(await outcome(office.as('member2').get(`member/bookings/${booking._id}`))).toBe(
    'booking_not_found',
  );
});
