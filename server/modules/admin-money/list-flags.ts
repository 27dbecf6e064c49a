import { and, asc, eq, inArray, isNotNull, isNull, or, sql, type SQL } from 'drizzle-orm';
import type { FlagFilters, FlaggedPayment } from '#common/api/admin-flags.ts';
import { sum } from '#common/money/split.ts';
import { ApiError } from '../../api-error.ts';
import { onlyRow, type Db } from '../../db/database.ts';
import { equals, everyWord } from '../../lists/filters.ts';
import type { Listing } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { giverSightOf } from '../church-gifts/giver-sight.ts';
import { showChurchGifts } from '../church-gifts/list-church-gifts.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { atChurchNamed } from '../churches/search-churches.ts';
import { eventsOfPayments } from '../events/name-bookings.ts';
import { gifts } from '../giving/tables.ts';
import { showMethod, withoutPayer } from '../payments/describe-payment.ts';
import { attempts, paymentFlags, refunds, type PaymentFlag } from '../payments/tables.ts';
import { people } from '../people/tables.ts';
import { notDenied } from '../settlements/not-denied.ts';

async function loadFlags(db: Db, principal: Principal, ids: string[]): Promise<FlaggedPayment[]> {
  const rows = await db
    .select({ flag: paymentFlags, attempt: attempts, author: people.name })
    .from(paymentFlags)
    .leftJoin(attempts, eq(attempts.reference, paymentFlags.reference))
    .leftJoin(people, eq(people.id, paymentFlags.resolvedBy))
    .where(inArray(paymentFlags.id, ids));
  const giftIds = rows.flatMap(({ flag }) => flag.paymentId ?? []);
  const given =
    giftIds.length > 0 ? await showChurchGifts(db, giftIds, giverSightOf(principal)) : [];
  const all = await db
    .select()
    .from(refunds)
    .where(inArray(refunds.paymentId, giftIds))
    .orderBy(asc(refunds.createdAt), asc(isNotNull(refunds.nextCheckAt)));
  const eventOf = await eventsOfPayments(db, giftIds);
  return rows.map(({ flag, attempt, author }) => {
    const { id, reference, kind, amountMinor, currency, resolution, resolvedAt, note } = flag;
    const gift = given.find(({ _id }) => _id === flag.paymentId) ?? null;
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
      event: eventOf.get(flag.paymentId ?? ''),
      method: method && (gift?.giver ? method : withoutPayer(method)),
      refund: latest
        ? {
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

function ofGifts(condition: SQL | undefined): SQL | undefined {
  return (
    condition &&
    sql`exists (select from ${gifts} where ${gifts.id} = ${paymentFlags.paymentId} and ${condition})`
  );
}

export function flagListing(
  db: Db,
  principal: Principal,
  reach: Reach | null,
  { q, kind, resolved }: FlagFilters = {},
): Listing<FlaggedPayment> {
  const { id, paymentId, reference, createdAt, resolvedAt } = paymentFlags;
  // Those that are resolved count backwards from far in the future, so one key puts them last and newest first.
  const key = sql`coalesce(1e12 - extract(epoch from ${resolvedAt}), extract(epoch from ${createdAt}))`;
  return {
    table: paymentFlags,
    scope: and(
      ofGifts(inReach(gifts, reach)),
      notDenied(principal, 'Gift:CanView', sql`coalesce(${paymentId}, ${id})`),
    ),
    filter: and(
      equals(paymentFlags.kind, kind),
      resolved === undefined ? undefined : (resolved ? isNotNull : isNull)(resolvedAt),
      q
        ? or(
            sql`starts_with(upper(${reference}), ${q.toUpperCase()})`,
            ofGifts(everyWord(q, (pattern) => atChurchNamed(gifts.churchId, pattern))),
          )
        : undefined,
    ),
    order: { key, descending: false },
    load: (ids) => loadFlags(db, principal, ids),
  };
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
