import { randomUUID } from 'node:crypto';
import { addDays, dayIn } from '#common/platform/days.ts';
import { PASSWORD, test as base } from './accounts.ts';

export const daysAhead = (days) => addDays(dayIn(new Date(), 'Africa/Accra'), days);

/** Adds `events`: ways to set one up through the API. */
export const test = base.extend({
  events: async ({ api, asAdmin }, use) => {
    const church_id = (await api('GET', 'church/verify/GRACE'))._id;
    const draft = (changes = {}) =>
      asAdmin('POST', 'events', {
        name: 'Harvest Retreat',
        place: 'Aburi',
        start_day: daysAhead(5),
        end_day: daysAhead(6),
        church_id,
        ...changes,
      });
    await use({
      draft,
      publish: async (changes?) => asAdmin('POST', `events/${(await draft(changes))._id}/publish`),
      async book(username, event, names, method?) {
        const { access_token } = await api('POST', 'auth/login', { username, password: PASSWORD });
        const attendees = names.map((name) => ({ name, sex: 'female' }));
        const body = { booking_id: randomUUID(), event_id: event._id, attendees, method };
        return api('POST', 'member/bookings', body, access_token);
      },
    });
  },
});
