import { and, eq, inArray, not, or, sql, type SQL } from 'drizzle-orm';
import type { ChurchGift, ChurchGiftFilters } from '#common/api/church-transactions.ts';
import { wasPaid } from '#common/gifts.ts';
import type { Db } from '../../db/database.ts';
import { equals, withinDays, type DayRange } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { idsOfPlace } from '../churches/find-church.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { showChurch } from '../giving/describe-gift.ts';
import { filterGifts, orderGifts, searchGifts } from '../giving/filter-gifts.ts';
import { loadGifts } from '../giving/load-gifts.ts';
import { gifts } from '../giving/tables.ts';
import { NO_FIGURES, readGiftFigures, type TotalsFilter } from '../ledger/read-totals.ts';
import { isStanding } from '../ledger/moved-entries.ts';
import { ledgerEntries } from '../ledger/tables.ts';
import { refunds } from '../payments/tables.ts';
import { people, rollEntries } from '../people/tables.ts';
import { getSettlementInReach } from '../settlements/explain-settlement.ts';
import { notDenied } from '../settlements/not-denied.ts';
import { giverSightOf, type GiverSight } from './giver-sight.ts';
import { inNoteOrGiver } from './search-givers.ts';

/** With a refund, an older gift has a part in the figures of a later range. */
function postedWithin(range: DayRange): (SQL | undefined)[] {
  const posted = withinDays(gifts.postedDay, range);
  if (range.from === undefined) return [posted];
  const refunded = sql`${gifts.id} = any(array(select subject_id from ${ledgerEntries}
    where kind = 'gift_refund' and ${isStanding(ledgerEntries.source)} and ${withinDays(ledgerEntries.postedDay, range)}))`;
  return [posted, refunded];
}

const REFUNDS = {
  any: sql`status <> 'failed'`,
  open: sql`next_check_at is not null`,
  owed: sql`status = 'processed' and deducted_minor < amount_minor`,
};

function paidOut(settled: boolean): SQL {
  const inPaidSettlement = sql`exists (select from settlements s where s.id = a.settlement_id and s.posted_at is not null)`;
  return sql`exists (select from attempts a where a.payment_id = ${gifts.id} and a.paid_at is not null and ${inPaidSettlement} = ${settled})`;
}

function filterOf(filters: ChurchGiftFilters): SQL | undefined {
  const { method, settlement_id: settlementId, refund, recurring_id: planId } = filters;
  return and(
    filterGifts(filters),
    equals(gifts.method, method),
    equals(gifts.channel, filters.channel),
    // A recurring offering may name its giver, and so would name the giver of this gift.
    planId === undefined ? undefined : not(gifts.anonymous),
    settlementId === undefined
      ? undefined
      : sql`${gifts.id} in (select payment_id from attempts where settlement_id = ${settlementId})`,
    refund === undefined
      ? undefined
      : sql`${gifts.id} in (select payment_id from refunds where ${REFUNDS[refund]})`,
    filters.settled === undefined ? undefined : paidOut(filters.settled),
  );
}

export async function showChurchGifts(
  db: Db,
  ids: string[],
  sight: GiverSight,
  range: TotalsFilter = {},
): Promise<ChurchGift[]> {
  const inRange = new Map((await readGiftFigures(db, ids, range)).map((row) => [row.key, row]));
  const givers = await db
    .select({
      id: gifts.id,
      name: sql<string | null>`coalesce(${rollEntries.name}, ${people.name})`,
      rollNumber: rollEntries.memberNumber,
    })
    .from(gifts)
    .innerJoin(people, eq(people.id, gifts.personId))
    .leftJoin(rollEntries, eq(rollEntries.id, gifts.entryId))
    .where(inArray(gifts.id, ids));
  const giverOf = new Map(givers.map((giver) => [giver.id, giver]));
  const refunding = await db
    .select({ id: refunds.paymentId })
    .from(refunds)
    .where(and(inArray(refunds.paymentId, ids), REFUNDS.open));

  return (await loadGifts(db, ids)).map((loaded) => {
    const { gift, church, lines, payment, attempt, method } = loaded;
    const { id, reference, status, currency, anonymous } = gift;
    const named = sight.at(gift) && !anonymous;
    const giver = named ? giverOf.get(id) : undefined;

    return {
      _id: id,
      reference,
      status,
      total_minor: loaded.totalMinor,
      currency,
      church: showChurch(church),
      lines: lines.map((line) => ({
        offering_type_id: line.offeringTypeId,
        names: line.names,
        amount_minor: line.amountMinor,
        refunded_minor: line.refundedMinor,
      })),
      covered_fee_minor: gift.coveredFeeMinor,
      fee_minor: wasPaid(status)
        ? (attempt?.feeMinor ?? 0) + (payment?.platformShareMinor ?? 0)
        : 0,
      refunded_minor: loaded.refundedMinor,
      refund_open: refunding.some((each) => each.id === id),
      in_range: inRange.get(id) ?? NO_FIGURES,
      method: giver ? method : { kind: method.kind, network: method.network },
      channel: gift.channel ?? undefined,
      count_id: (method.kind !== 'paper' && gift.sheetId) || undefined,
      giver: giver
        ? {
            name: giver.name,
            member_number: giver.rollNumber ?? gift.memberNumber,
            is_member: (gift.entryId ?? gift.ownerId) !== null,
            member_id: gift.entryId ?? undefined,
          }
        : null,
      anonymous,
      note: (named && gift.note) || undefined,
      reason: payment?.reason ?? undefined,
      recurring_id: (!anonymous && gift.planId) || undefined,
      settlement_id: attempt?.settlementId ?? undefined,
      posted_day: gift.postedDay,
      gift_day: gift.giftDay,
      created_at: gift.createdAt.toISOString(),
      received_at: gift.receivedAt?.toISOString(),
    };
  });
}

export function churchGiftListing(
  db: Db,
  principal: Principal,
  reach: Reach | null,
  filters: ChurchGiftFilters,
): Listing<ChurchGift> {
  const sight = giverSightOf(principal);
  return {
    table: gifts,
    scope: and(inReach(gifts, reach), notDenied(principal, 'Gift:CanView', gifts.id)),
    filter: filterOf(filters),
    anyOf: postedWithin(filters),
    search: filters.q ? searchGifts(db, filters.q, inNoteOrGiver(db, sight, filters.q)) : undefined,
    order: orderGifts(filters, [gifts.postedDay, gifts.createdAt]),
    load: (ids) => showChurchGifts(db, ids, sight, filters),
  };
}

/** A settlement can hold gifts from before its church moved, which stay with their own place. */
export async function settledGiftListing(
  db: Db,
  principal: Principal,
  id: string,
  churchId?: string,
): Promise<Listing<ChurchGift>> {
  const settlement = await getSettlementInReach(db, principal, 'Settlement:CanView', id, churchId);
  const listing = churchGiftListing(db, principal, null, { settlement_id: id, sort: '-date' });
  const holdsAt = (at: string): boolean =>
    principal.ability.can('Gift:CanView', { church_line: [at] });
  const places = idsOfPlace(settlement).filter(holdsAt);
  const columns = [gifts.churchId, gifts.districtId, gifts.areaId, gifts.hqId];
  return {
    ...listing,
    scope: and(listing.scope, or(...columns.map((column) => inArray(column, places)))),
  };
}
