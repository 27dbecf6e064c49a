import type * as calls from '#common/api/support.ts';
import { api, cached } from '#src/lib/api.ts';

/** Which side of the desk: a user's own tickets, or the admins' inbox. */
export type Desk = 'auth' | 'admin';

export function ticketPath(desk: Desk, id: string): string {
  return `${desk === 'admin' ? '/admin' : ''}/support/${id}`;
}

export const { useTicketsQuery, useTicketQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    tickets: build.query(
      cached<typeof calls.listTickets | typeof calls.listAllTickets, { desk: Desk; page: number }>(
        ({ desk, page }) => ({ method: 'GET', path: `${desk}/support-tickets`, query: { page } }),
        'support',
      ),
    ),
    ticket: build.query(
      cached<typeof calls.getTicket | typeof calls.getAnyTicket, { desk: Desk; id: string }>(
        ({ desk, id }) => ({ method: 'GET', path: `${desk}/support-tickets/:id`, params: { id } }),
        'support',
      ),
    ),
  }),
});
