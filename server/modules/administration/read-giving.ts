import { and, desc, isNotNull, not, sql } from 'drizzle-orm';
import type { getUserGiving } from '#common/api/admin-users.ts';
import type { CallOutput } from '#common/api/call.ts';
import { ApiError } from '../../api-error.ts';
import { queryRows, type Db } from '../../db/database.ts';
import type { Principal } from '../../principal.ts';
import { giverSightOf } from '../church-gifts/giver-sight.ts';
import { IS_REVERSED } from '../giving/filter-gifts.ts';
import { seenBy } from '../giving/gift-sight.ts';
import { givenMinorOf, loadGifts } from '../giving/load-gifts.ts';
import { gifts } from '../giving/tables.ts';
import { narrowById } from '../permissions/narrow-by-id.ts';

const RECENT_GIFTS = 10;

type Giving = CallOutput<typeof getUserGiving>;

/** A person's giving, as far as it may be put to their name: a total would give an anonymous gift away too. */
export async function readGiving(db: Db, principal: Principal, personId: string): Promise<Giving> {
  const { ability } = principal;
  if (!ability.can('Gift:CanView') || !ability.canSome('Giver:CanView'))
    throw new ApiError('forbidden');
  const shown = and(
    seenBy(personId),
    isNotNull(gifts.receivedAt),
    not(gifts.anonymous),
    not(IS_REVERSED),
    giverSightOf(principal).where(gifts),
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
  const loaded = await loadGifts(
    db,
    latest.map(({ id }) => id),
  );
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
