import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok } from './test-accounts.ts';
import { WALLET } from './test-app.ts';
import { test as base } from './test-church.ts';

export const DORM = { type: 'Dormitory', price_minor: 4000 };
export const TWIN = { type: 'Twin', price_minor: 9000 };
export const FEE = 10_000;

/** An attendee. With no kind, they want no bed. */
export const man = (name, accommodation?, more?) => ({ name, sex: 'male', accommodation, ...more });
export const woman = (name, accommodation?, more?) => ({
  name,
  sex: 'female',
  accommodation,
  ...more,
});

function plannerOf(app, office) {
  const admin = office.as('admin');
  let wallets = 0;

  /** A center whose blocks are each a name, a sex, a kind of room, and how many rooms of how many beds. */
  async function center(...blocks) {
    const { _id: center_id } = await ok(
      admin.post('admin/event-centers', { name: `Center ${randomUUID()}` }),
    );
    for (const [name, sex, kind, count, beds] of blocks) {
      const { _id: block_id } = await ok(
        admin.post('admin/event-blocks', { center_id, name, sex }),
      );
      await ok(
        admin.post('admin/event-accommodations', {
          block_id,
          name: `${name[0]}1`,
          count,
          beds,
          ...kind,
        }),
      );
    }
    const listed = await admin.list(`admin/event-accommodations?center_id=${center_id}`);
    return {
      _id: center_id,
      rooms: Object.fromEntries(listed.map(({ name, _id }) => [name, _id])),
    };
  }

  const terms = (changes = {}) => ({
    name: 'Easter Convention',
    place: 'Kasoa',
    start_day: '2027-03-25',
    end_day: '2027-03-29',
    fee_minor: FEE,
    church_id: app.grace._id,
    ...changes,
  });

  /** A published event with all the rooms of a new center, if it is given blocks. */
  async function publish(changes = {}, ...blocks) {
    const venue = blocks.length > 0 ? await center(...blocks) : undefined;
    const { _id } = await ok(
      admin.post('admin/events', terms({ center_id: venue?._id, ...changes })),
    );
    const at = `admin/events/${_id}`;
    if (venue)
      await ok(
        admin.put(`${at}/accommodations`, { accommodation_ids: Object.values(venue.rooms) }),
      );
    await ok(admin.post(`${at}/publish`));

    const request = (attendees, more?) => ({
      booking_id: randomUUID(),
      event_id: _id,
      attendees,
      method: { kind: 'mobile_money', phone: `${WALLET.slice(0, 6)}${2000 + (wallets += 1)}` },
      ...more,
    });
    const book = (role, ...attendees) =>
      office.as(role).post('member/bookings', request(attendees));
    const read = (role, booking) => office.as(role).read(`member/bookings/${booking._id}`);
    return {
      _id,
      at,
      venue,
      request,
      book,
      read,
      /** Books, and approves the prompt. */
      async paid(role, ...attendees) {
        const held = await ok(book(role, ...attendees));
        await app.act(held.payment, 'approve');
        const booking = await read(role, held);
        expect(booking.status).toBe('confirmed');
        return booking;
      },
    };
  }
  return { admin, center, terms, publish };
}

/** Adds `planner`: ways to set events up as the admin, and to book them. */
export const test = base.extend({ planner: ({ app, office }, use) => use(plannerOf(app, office)) });
