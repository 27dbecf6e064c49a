import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { formOf, ok, outcome, photo } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-events.ts';

test("an event's place follows its center, unless another place is given with it", async ({
  planner: { admin, terms },
}) => {
  const center = async (name, address) =>
    (await ok(admin.post('admin/event-centers', { name, address })))._id;
  const [hilltop, lakeside] = [await center('Hilltop', 'Aburi'), await center('Lakeside', '')];
  let event = await ok(admin.post('admin/events', terms({ center_id: hilltop })));
  async function placeAfter(changes) {
    event = await ok(
      admin.put(`admin/events/${event._id}`, { ...changes, version: event.version }),
    );
    return event.place;
  }

  expect(await placeAfter({ center_id: lakeside })).toBe('Lakeside');
  expect(await placeAfter({ center_id: hilltop, place: 'Lakeside' })).toBe('Hilltop, Aburi');
  expect(await placeAfter({ center_id: lakeside, place: 'The big tent' })).toBe('The big tent');
  expect(await placeAfter({ center_id: null })).toBe('The big tent');
  expect(await placeAfter({ center_id: hilltop })).toBe('The big tent');
});

test("a new event's id is refused with another picture", async ({ planner: { admin, terms } }) => {
  const fields = terms({ _id: randomUUID() });
  await ok(admin.post('admin/events', fields));
  const withPicture = formOf(fields, ['picture', 'tent.jpg', await photo()]);
  expect(await outcome(admin.post('admin/events', withPicture))).toBe('stale_edit');
});
