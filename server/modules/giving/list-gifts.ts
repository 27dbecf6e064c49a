import { desc, eq, sql } from 'drizzle-orm';
import type { Page, PageQuery } from '#common/api/fields.ts';
import type { Transaction } from '#common/api/profile.ts';
import type { Names } from '#common/languages.ts';
import type { Db } from '../../db/database.ts';
import { offsetOf } from '../../http/paging.ts';
import { churches } from '../churches/tables.ts';
import { gifts } from './tables.ts';

export async function listGiftsOf(
  db: Db,
  personId: string,
  query: PageQuery,
): Promise<Page<Transaction>> {
  const own = eq(gifts.personId, personId);
  const data = await db
    .select({
      _id: gifts.id,
      reference: gifts.reference,
      status: gifts.status,
      total_minor: sql<number>`${gifts.givingMinor} + ${gifts.coveredFeeMinor}`,
      currency: gifts.currency,
      church_name: churches.name,
      gift_day: gifts.giftDay,
      offering_types: sql<Names[]>`(
        select json_agg(t.names order by l.position)
        from gift_lines l join offering_types t on t.id = l.offering_type_id
        where l.gift_id = ${gifts.id})`,
    })
    .from(gifts)
    .innerJoin(churches, eq(churches.id, gifts.churchId))
    .where(own)
    .orderBy(desc(gifts.createdAt), desc(gifts.id))
    .limit(query.limit)
    .offset(offsetOf(query));
  return { ...query, data, total: await db.$count(gifts, own) };
}
