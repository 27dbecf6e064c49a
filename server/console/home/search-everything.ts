import { and, asc, desc, eq, like, ne, notExists, or, sql, type SQL } from 'drizzle-orm';
import type { Found } from '#common/console/api/admin-home.ts';
import { referenceStart } from '#common/payments/references.ts';
import { formatDay } from '#common/platform/days.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { bookings, events } from '#server/events/core/tables/events.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { parseUsername } from '#server/identity/core/contact.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { searchAccounts } from '#server/identity/core/search-accounts.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people, rollEntries } from '#server/members/core/tables/people.ts';
import { settlements } from '#server/payments/core/tables/settlements.ts';
import type { Db } from '#server/platform/db/database.ts';
import { beginsWith, matchesWordPrefixes } from '#server/platform/db/text-search.ts';
import { matchEveryWord, hasWords } from '#server/platform/lists/filters.ts';
import type { Principal } from '#server/platform/principal.ts';

const OF_EACH = 5;

type Finder = (db: Db, principal: Principal, q: string) => Promise<Found[]>;

const joined = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' · ');

function ofPerson(q: string): SQL | undefined {
  const contact = parseUsername(q);
  if (contact)
    return eq(contact.channel === 'email' ? people.email : people.phone, contact.recipient);
  return matchesWordPrefixes(people.searchName, q);
}

function accountsOf(kind: 'user' | 'admin'): Finder {
  return async (db, principal, q) => {
    const rows = await db
      .select({ account: accounts, name: people.name, church: churches.name })
      .from(accounts)
      .innerJoin(people, eq(people.id, accounts.personId))
      .leftJoin(churches, eq(churches.id, accounts.churchId))
      .where(
        and(
          (kind === 'admin' ? eq : ne)(accounts.kind, 'admin'),
          narrowById(principal, kind === 'admin' ? 'Admin:CanView' : 'User:CanView', accounts.id),
          or(...(await searchAccounts(q).indexed())),
        ),
      )
      .limit(OF_EACH);
    return rows.map(({ account: { id, email, phone }, name, church }) => ({
      kind,
      _id: id,
      name: name ?? '',
      detail: joined(church, email ?? (phone && maskPhone(phone))),
    }));
  };
}

const membersWithoutAccounts: Finder = async (db, principal, q) => {
  if (!principal.ability.can('User:CanView')) return [];
  const rows = await db
    .select({
      name: people.name,
      number: rollEntries.memberNumber,
      churchId: churches.id,
      church: churches.name,
    })
    .from(rollEntries)
    .innerJoin(people, eq(people.id, rollEntries.personId))
    .innerJoin(churches, eq(churches.id, rollEntries.churchId))
    .where(
      and(
        sql`${people.kind} = 'member'`,
        notExists(db.select().from(accounts).where(eq(accounts.personId, people.id))),
        narrowById(principal, 'Church:CanView', churches.id),
        ofPerson(q),
      ),
    )
    .limit(OF_EACH);
  return rows.map(({ name, number, churchId, church }) => ({
    kind: 'member',
    _id: churchId,
    name: name ?? '',
    detail: joined(church, number),
  }));
};

const churchesNamed: Finder = async (db, principal, q) => {
  const rows = await db
    .select()
    .from(churches)
    .where(
      and(
        narrowById(principal, 'Church:CanView', churches.id),
        matchEveryWord(q, (pattern) => like(churches.searchText, pattern)),
      ),
    )
    .orderBy(desc(eq(churches.code, q.toUpperCase())), asc(churches.name))
    .limit(OF_EACH);
  return rows.map(({ id, name, code, town }) => ({
    kind: 'church',
    _id: id,
    name,
    detail: joined(code, town),
  }));
};

const giftsByReference: Finder = async (db, principal, q) => {
  const start = referenceStart(q);
  if (start === undefined) return [];
  const rows = await db
    .select({ gift: gifts, church: churches.name })
    .from(gifts)
    .innerJoin(churches, eq(churches.id, gifts.churchId))
    .where(and(beginsWith(gifts.reference, start), narrowById(principal, 'Gift:CanView', gifts.id)))
    .orderBy(desc(gifts.createdAt))
    .limit(OF_EACH);
  return rows.map(
    ({ gift: { id, reference, givingMinor, coveredFeeMinor, currency }, church }) => ({
      kind: 'gift',
      _id: id,
      name: reference,
      detail: joined(formatMoney(givingMinor + coveredFeeMinor, currency), church),
    }),
  );
};

const settlementsByNumber: Finder = async (db, principal, q) => {
  const rows = await db
    .select({ settlement: settlements, church: churches.name })
    .from(settlements)
    .innerJoin(churches, eq(churches.id, settlements.churchId))
    .where(
      and(
        eq(settlements.gatewaySettlementId, q),
        narrowById(principal, 'Settlement:CanView', settlements.id),
      ),
    )
    .limit(OF_EACH);
  return rows.map(({ settlement: { id, gatewaySettlementId, day }, church }) => ({
    kind: 'settlement',
    _id: id,
    name: gatewaySettlementId,
    detail: joined(formatDay(day), church),
  }));
};

const eventsNamed: Finder = async (db, principal, q) => {
  const where = and(narrowById(principal, 'Event:CanView', events.id), hasWords(events.name, q));
  const rows = await db
    .select()
    .from(events)
    .where(where)
    .orderBy(desc(events.startDay))
    .limit(OF_EACH);
  return rows.map(({ id, name, startDay, place }) => ({
    kind: 'event',
    _id: id,
    name,
    detail: joined(formatDay(startDay), place),
  }));
};

const bookingsByReference: Finder = async (db, principal, q) => {
  const start = referenceStart(q);
  if (start === undefined) return [];
  const rows = await db
    .select({ _id: events.id, name: bookings.reference, detail: events.name })
    .from(bookings)
    .innerJoin(events, eq(events.id, bookings.eventId))
    .where(
      and(
        beginsWith(bookings.reference, start),
        narrowById(principal, 'Event:CanOrganise', events.id),
      ),
    )
    .limit(OF_EACH);
  return rows.map((row) => ({ ...row, kind: 'booking' }));
};

const BY_REFERENCE = [giftsByReference, bookingsByReference];
const BY_NAME = [
  settlementsByNumber,
  churchesNamed,
  eventsNamed,
  accountsOf('user'),
  accountsOf('admin'),
  membersWithoutAccounts,
];

export async function findEverywhere(db: Db, principal: Principal, q: string): Promise<Found[]> {
  const found: Found[] = [];
  // Among millions of references, some begin like any short name.
  const searches = /\d/u.test(q) ? [...BY_REFERENCE, ...BY_NAME] : [...BY_NAME, ...BY_REFERENCE];
  for (const search of searches) found.push(...(await search(db, principal, q)));
  return found;
}
