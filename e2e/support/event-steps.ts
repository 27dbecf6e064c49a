import { eventsOf } from '#server/testing/demo-client.ts';
import { test as base } from './accounts.ts';

/** Adds `events`: ways to set one up through the API. */
export const test = base.extend({
  events: async ({ api, asAdmin }, use) => use(await eventsOf(api, asAdmin)),
});
