import { expect } from 'vitest';
import { MAX_COUNTED_ROWS } from '#server/platform/lists/listing.ts';
import { COPY_ID, copyRow } from '#server/testing/copy-rows.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { man, test, woman } from '#server/testing/test-events.ts';

test('attendees and bookings are found by either name or by a reference, in a small event and a large one', async ({
  app,
  planner,
}) => {
  const { admin } = planner;
  const event = await planner.publish({});
  const booking = await event.paid('member', man('Kofi Ɔsɛe'), woman('Efua Quaye'));
  const other = await ok(event.book('member2', man('Yaw Dolenor')));
  const search = (list, query) =>
    admin.read(`${event.at}/${list}?sort=${list === 'attendees' ? 'name' : 'date'}&q=${query}`);
  async function expectFound(q, names) {
    const [attendees, bookings] = [await search('attendees', q), await search('bookings', q)];
    expect(
      [attendees.data.map(({ name }) => name), bookings.data.map(({ _id }) => _id)],
      q,
    ).toEqual([names, names.length > 0 ? [booking._id] : []]);
  }
  async function expectEachFound() {
    await expectFound('osee+kofi', ['Kofi Ɔsɛe']);
    await expectFound('abena', ['Efua Quaye', 'Kofi Ɔsɛe']);
    await expectFound(booking.reference.slice(0, 8), ['Efua Quaye', 'Kofi Ɔsɛe']);
    await expectFound('xylophone', []);
  }
  await expectEachFound();
  await expectFound('abena+quaye', ['Efua Quaye']);

  const first = await search('attendees', 'abena&limit=1');
  const rest = [`page=2`, `cursor=${first.next_cursor}`].map((next) =>
    search('attendees', `abena&limit=1&${next}`),
  );
  expect(
    [first, ...(await Promise.all(rest))].map(({ data, total, next_cursor: next }) => [
      data[0].name,
      total,
      next !== undefined,
    ]),
  ).toEqual([
    ['Efua Quaye', 2, true],
    ['Kofi Ɔsɛe', 2, false],
    ['Kofi Ɔsɛe', 2, false],
  ]);

  const free = { id: COPY_ID, status: "'confirmed'" };
  await copyRow(app, `bookings where id = '${other._id}'`, MAX_COUNTED_ROWS, {
    ...free,
    request_id: COPY_ID,
    reference: "'COPY' || n",
    total_minor: 0,
  });
  await copyRow(app, `attendees where booking_id = '${other._id}'`, MAX_COUNTED_ROWS, {
    ...free,
    booking_id: COPY_ID,
    ticket_code: "'COPY' || n",
    price_minor: 0,
  });
  await expectEachFound();
});
