import { and, desc, isNotNull, not, sql } from 'drizzle-orm';
import type { getUserGiving } from '#common/identity/api/admin-users.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { IS_REVERSED } from '#server/giving/core/filter-gifts.ts';
import { givenBy } from '#server/giving/core/gift-visibility.ts';
import { givenMinorOf, loadGifts } from '#server/giving/core/load-gifts.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import type { Principal } from '#server/platform/principal.ts';
import { giverVisibilityOf } from '../core/giver-visibility.ts';
import { narrowById } from '../core/narrow-by-id.ts';

const RECENT_GIFTS = 10;

type Giving = CallOutput<typeof getUserGiving>;

/** A person's giving, as far as it may be put to their name: a total would give an anonymous gift away too. */
export async function readGiving(db: Db, principal: Principal, personId: string): Promise<Giving> {
  const { ability } = principal;
  if (!ability.can('Gift:CanView') || !ability.canSome('Giver:CanView'))
    throw new ApiError('forbidden');
  const shown = and(
    givenBy(personId),
    isNotNull(gifts.receivedAt),
    not(gifts.anonymous),
    not(IS_REVERSED),
    giverVisibilityOf(principal).where(gifts),
    narrowById(principal, 'Gift:CanView', gifts.id),
    narrowById(principal, 'Gift:CanView', gifts.churchId),
  );
  const years = await queryRows<Giving['years'][number]>(
    db,
    sql`select extract(year from e.gift_day)::int as year, e.currency,
               (-sum(l.amount_minor))::bigint as given_minor, count(distinct e.subject_id) as gift_count
        from ${gifts}
        join ledger_entries e on e.subject_id = ${gifts.id}
        join ledger_lines l on l.entry_id = e.id and l.account = 'giving'
        where ${shown}
        group by 1, 2 order by 1 desc, 2`,
  );
  const latest = await db
    .select({ id: gifts.id })
    .from(gifts)
    .where(shown)
    .orderBy(desc(gifts.createdAt))
    .limit(RECENT_GIFTS);
  const loaded = await loadGifts(db, idsOf(latest));
  const recent = loaded
    .sort((a, b) => b.gift.createdAt.getTime() - a.gift.createdAt.getTime())
    .map((each) => ({
      _id: each._id,
      reference: each.gift.reference,
      gift_day: each.gift.giftDay,
      church_name: each.church.name,
      offering_types: each.lines.map((line) => line.names),
      given_minor: givenMinorOf(each),
      refunded_minor: each.refundedMinor,
      currency: each.gift.currency,
    }));
  return { years, recent };
}
