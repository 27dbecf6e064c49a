import { and, asc, eq, inArray, isNotNull, isNull, or, sql, type SQL } from 'drizzle-orm';
import type { FlagFilters, FlaggedPayment } from '#common/payments/api/admin-flags.ts';
import { sum } from '#common/platform/money/split.ts';
import { ledgerEntries } from '#server/books/core/tables/ledger.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { churchSummary } from '#server/churches/core/find-church.ts';
import { atChurchNamed } from '#server/churches/core/search-churches.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { eventsOfPayments } from '#server/events/core/event-store.ts';
import { bookings, events } from '#server/events/core/tables/events.ts';
import { showChurchGifts } from '#server/giving/transactions/list-church-gifts.ts';
import { giverVisibilityOf } from '#server/identity/core/giver-visibility.ts';
import { notDenied } from '#server/identity/core/narrow-by-id.ts';
import { people } from '#server/members/core/tables/people.ts';
import { showMethod, withoutPayer } from '#server/payments/core/describe-payment.ts';
import {
  attempts,
  paymentFlags,
  refunds,
  type PaymentFlag,
} from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import { readOne, type Listing } from '#server/platform/lists/listing.ts';
import type { Principal } from '#server/platform/principal.ts';

const ENTRY_OF_FLAG = eq(ledgerEntries.source, sql`'attempt:' || ${paymentFlags.reference}`);

async function loadFlags(db: Db, principal: Principal, ids: string[]): Promise<FlaggedPayment[]> {
  const rows = await db
    .select({
      flag: paymentFlags,
      attempt: attempts,
      author: people.name,
      entry: ledgerEntries,
      church: churches,
    })
    .from(paymentFlags)
    .leftJoin(attempts, eq(attempts.reference, paymentFlags.reference))
    .leftJoin(people, eq(people.id, paymentFlags.resolvedBy))
    .leftJoin(ledgerEntries, ENTRY_OF_FLAG)
    .leftJoin(churches, eq(churches.id, ledgerEntries.churchId))
    .where(inArray(paymentFlags.id, ids));
  const visibility = giverVisibilityOf(principal);
  const paymentIds = rows.flatMap(({ flag }) => flag.paymentId ?? []);
  const given = paymentIds.length > 0 ? await showChurchGifts(db, paymentIds, visibility) : [];
  const all = await db
    .select()
    .from(refunds)
    .where(inArray(refunds.paymentId, paymentIds))
    .orderBy(asc(refunds.createdAt), asc(isNotNull(refunds.nextCheckAt)));
  const eventOf = await eventsOfPayments(db, paymentIds);
  const booked = await db
    .select({
      id: bookings.id,
      eventId: bookings.eventId,
      reference: bookings.reference,
      payer: people.name,
    })
    .from(bookings)
    .innerJoin(people, eq(people.id, bookings.personId))
    .where(inArray(bookings.id, paymentIds));
  return rows.map(({ flag, attempt, author, entry, church }) => {
    const { id, reference, kind, amountMinor, currency, resolution, resolvedAt, note } = flag;
    const gift = given.find(({ _id }) => _id === flag.paymentId) ?? null;
    const booking = booked.find((each) => each.id === flag.paymentId);
    const payerSeen = booking
      ? (entry !== null && visibility.at(entry)) ||
        principal.ability.can('Event:CanOrganise', { _id: booking.eventId })
      : Boolean(gift?.giver);
    const own = all.filter((each) => each.attemptReference === reference);
    const backMinor = sum(own.map((each) => (each.status === 'processed' ? each.amountMinor : 0)));
    const underWay = own.find((each) => each.nextCheckAt !== null);
    const latest = underWay ?? own.at(-1);
    const method = attempt && showMethod(attempt, null);
    return {
      _id: id,
      reference,
      kind,
      status: resolution ?? (underWay ? 'paying_back' : 'open'),
      amount_minor: amountMinor,
      owed_minor: resolution ? 0 : amountMinor - backMinor,
      currency,
      gift,
      church: church && churchSummary(church),
      event: eventOf.get(flag.paymentId ?? ''),
      booking: booking && { reference: booking.reference, payer: payerSeen ? booking.payer : null },
      method: method && (payerSeen ? method : withoutPayer(method)),
      refund: latest
        ? {
            _id: latest.id,
            amount_minor: latest.amountMinor,
            status: latest.status,
            failure: latest.failure ?? undefined,
            gateway_message: latest.gatewayText ?? undefined,
          }
        : null,
      note,
      resolved_by: resolution && author,
      resolved_at: resolvedAt?.toISOString() ?? null,
      created_at: flag.createdAt.toISOString(),
    };
  });
}

/** Where a flag's money was posted, whatever it was paid for. */
function postedAt(place: SQL | undefined): SQL | undefined {
  return place && sql`exists (select from ${ledgerEntries} where ${ENTRY_OF_FLAG} and ${place})`;
}

function ofChurchOrEvent(pattern: string): SQL | undefined {
  return or(
    postedAt(atChurchNamed(ledgerEntries.churchId, pattern)),
    sql`exists (select from ${bookings} join ${events} on ${eq(events.id, bookings.eventId)}
      where ${eq(bookings.id, paymentFlags.paymentId)} and ${foldedText(events.name)} like ${pattern})`,
  );
}

export function flagListing(
  db: Db,
  principal: Principal,
  churchScope: ChurchScope | null,
  { q, kind, resolved }: FlagFilters = {},
): Listing<FlaggedPayment> {
  const { id, paymentId, reference, createdAt, resolvedAt } = paymentFlags;
  // Those that are resolved count backwards from far in the future, so one key puts them last and newest first.
  const key = sql`coalesce(1e12 - extract(epoch from ${resolvedAt}), extract(epoch from ${createdAt}))`;
  return {
    table: paymentFlags,
    scope: and(
      postedAt(inChurchScope(ledgerEntries, churchScope)),
      notDenied(principal, 'Gift:CanView', sql`coalesce(${paymentId}, ${id})`),
    ),
    filter: and(
      equals(paymentFlags.kind, kind),
      resolved === undefined ? undefined : (resolved ? isNotNull : isNull)(resolvedAt),
      q
        ? or(
            sql`starts_with(upper(${reference}), ${q.toUpperCase()})`,
            matchEveryWord(q, ofChurchOrEvent),
          )
        : undefined,
    ),
    order: { key, descending: false },
    load: (ids) => loadFlags(db, principal, ids),
  };
}

export async function getFlag(db: Db, principal: Principal, id: string): Promise<FlaggedPayment> {
  const flag = await readOne(db, flagListing(db, principal, null), id);
  if (!flag) throw new ApiError('not_found', { field: 'id' });
  return flag;
}

/** Does something to a flag that the caller may resolve, and gives it as it then stands. */
export async function resolveFlag(
  db: Db,
  principal: Principal,
  id: string,
  resolve: (flag: PaymentFlag) => Promise<void>,
): Promise<FlaggedPayment> {
  const [flag] = await db.select().from(paymentFlags).where(eq(paymentFlags.id, id));
  const target = { _id: flag?.paymentId ?? id };
  if (
    !flag ||
    !principal.ability.can('Gift:CanView', target) ||
    !principal.ability.can('Gift:CanResolve', target)
  )
    throw new ApiError('not_found', { field: 'id' });
  await resolve(flag);
  return onlyRow(await loadFlags(db, principal, [id]));
}
