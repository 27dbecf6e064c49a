import type * as calls from '#common/console/api/support.ts';
import { api, cached } from '#src/lib/api.ts';

export const { useTicketsQuery, useTicketQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    tickets: build.query(
      cached<typeof calls.listTickets, number>(
        (page) => ({ method: 'GET', path: 'auth/support-tickets', query: { page } }),
        'support',
      ),
    ),
    ticket: build.query(
      cached<typeof calls.getTicket, string>(
        (id) => ({ method: 'GET', path: 'auth/support-tickets/:id', params: { id } }),
        'support',
      ),
    ),
  }),
});
