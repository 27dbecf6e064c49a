import { getTicket, listTickets } from '#common/console/api/support.ts';
import { api, cached } from '#src/lib/api.ts';

export const { useTicketsQuery, useTicketQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    tickets: build.query(
      cached((page: number) => ({ call: listTickets, query: { page } }), 'support'),
    ),
    ticket: build.query(cached((id: string) => ({ call: getTicket, params: { id } }), 'support')),
  }),
});
