import { eq, inArray, like, or, sql, type SQL } from 'drizzle-orm';
import type { InboxFilters, InboxTicket, WholeInboxTicket } from '#common/console/api/support.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { beginsWith, foldedText, matchesWordPrefixes } from '#server/platform/db/text-search.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import { readOne, sortOrder, type Listing, type Search } from '#server/platform/lists/listing.ts';
import {
  prefetchIdsByName,
  prefetchMatchingIds,
  rowByRow,
} from '#server/platform/lists/prefetch-ids.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { ticketMessages, tickets } from '../core/tables/support.ts';
import { getTicket, type Scope } from './read-tickets.ts';

type TicketRow = typeof tickets.$inferSelect;

const SORT_KEYS = {
  updated_at: tickets.updatedAt,
  created_at: tickets.createdAt,
  subject: foldedText(tickets.subject),
};

/** A new message counts as a change, so that nobody closes a ticket over one that they have not read. */
export function editableOf({ status }: TicketRow, messageCount: number): object {
  return { status, messageCount };
}

async function loadTickets(db: Db, ids: string[]): Promise<InboxTicket[]> {
  const rows = await db
    .select({
      ticket: tickets,
      account: accounts,
      name: people.name,
      church: churches.name,
      messageCount: db.$count(ticketMessages, eq(ticketMessages.ticketId, tickets.id)),
    })
    .from(tickets)
    .innerJoin(accounts, eq(accounts.id, tickets.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(churches, eq(churches.id, accounts.churchId))
    .where(inArray(tickets.id, ids));
  return rows.map(({ ticket, account, name, church, messageCount }) => ({
    _id: ticket.id,
    subject: ticket.subject,
    status: ticket.status,
    opened_by: name ?? '',
    asker: {
      _id: account.id,
      kind: account.kind,
      church_name: church ?? account.registeredChurchName,
      email: account.email,
      phone: account.phone && maskPhone(account.phone),
      language: account.language,
    },
    message_count: messageCount,
    created_at: ticket.createdAt.toISOString(),
    updated_at: ticket.updatedAt.toISOString(),
    version: versionOf(editableOf(ticket, messageCount)),
  }));
}

function searchTickets(db: Db, q: string): Search {
  const message = foldedText(sql`m.message`);
  const matches = (pattern: string): SQL | undefined =>
    or(
      like(foldedText(tickets.subject), pattern),
      // Unlike `exists`, this keeps PostgreSQL from first reading every account.
      sql`(select a.search_name like ${pattern} or a.email like ${pattern} from accounts a where a.id = ${tickets.accountId})`,
      sql`exists (select from ticket_messages m where m.ticket_id = ${tickets.id} and ${message} like ${pattern})`,
    );
  return {
    anywhere: matchEveryWord(q, matches),
    indexed: async () => [
      await prefetchMatchingIds(db, tickets, matchesWordPrefixes(foldedText(tickets.subject), q)),
      await prefetchIdsByName(db, tickets.accountId, accounts, q),
      sql`${tickets.accountId} in (select id from ${accounts} where ${beginsWith(accounts.email, q.toLowerCase())})`,
      rowByRow(
        sql`${tickets.id} in (select ticket_id from ticket_messages m where ${matchesWordPrefixes(message, q)})`,
      ),
    ],
  };
}

export function inboxListing(
  db: Db,
  scope: Scope,
  { q, status, sort }: InboxFilters = { sort: '-updated_at' },
): Listing<InboxTicket> {
  return {
    table: tickets,
    scope,
    filter: equals(tickets.status, status),
    search: q ? searchTickets(db, q) : undefined,
    order: sortOrder(sort, SORT_KEYS),
    load: (ids) => loadTickets(db, ids),
  };
}

/** Unlike the asker's view, it says who of the team wrote each answer. */
export async function getInboxTicket(db: Db, scope: Scope, id: string): Promise<WholeInboxTicket> {
  const ticket = await readOne(db, inboxListing(db, scope), id);
  if (!ticket) throw new ApiError('not_found');
  const { messages } = await getTicket(db, scope, id);
  const authors = await db
    .select({ id: ticketMessages.id, name: people.name })
    .from(ticketMessages)
    .innerJoin(accounts, eq(accounts.id, ticketMessages.authorId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .where(eq(ticketMessages.ticketId, id));
  const names = new Map(authors.map((author) => [author.id, author.name]));
  return {
    ...ticket,
    messages: messages.map((each) => ({ ...each, author: names.get(each._id) ?? '' })),
  };
}
