import { sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { paymentKind } from '#common/api/church-fields.ts';
import type { Names } from '#common/languages.ts';
import type { Currency } from '#common/money/currencies.ts';
import { queryRows, type Db } from '../../db/database.ts';
import { equals } from '../../lists/filters.ts';
import { IS_REVERSED } from '../giving/filter-gifts.ts';
import { gifts } from '../giving/tables.ts';

export type StatementLine = {
  /** Who it was asked about. */
  person_id: string;
  church_id: string;
  currency: Currency;
  gift_day: string;
  reference: string;
  method: z.output<typeof paymentKind>;
  offering_type_id: string;
  names: Names;
  /** After refunds. */
  given_minor: number;
  refunded_minor: number;
};

/**
 * Some people's giving from the ledger, by the day of each gift. A refund counts against its gift's day, and a reversed gift was never given.
 * A gift says whose it is now; the ledger keeps whose it was when it was posted.
 */
export function readGiven(
  db: Db,
  personIds: string[],
  from: string,
  to: string,
  which?: SQL,
): Promise<StatementLine[]> {
  return queryRows<StatementLine>(
    db,
    sql`select coalesce(p.merged_into_id, p.id) as person_id, gifts.church_id, gifts.currency, gifts.gift_day::text,
               gifts.reference, gifts.method, posted.*
        from people p
        join gifts on gifts.person_id = p.id,
        lateral (
          select t.id as offering_type_id, t.names, t.position, (-sum(l.amount_minor))::bigint as given_minor,
                 coalesce(sum(l.amount_minor) filter (where e.kind = 'gift_refund'), 0)::bigint as refunded_minor
          from ledger_entries e
          join ledger_lines l on l.entry_id = e.id and l.account = 'giving'
          join offering_types t on t.id = l.offering_type_id
          where e.subject_id = gifts.id group by t.id) posted
        where (p.id in ${personIds} or p.merged_into_id in ${personIds})
          and gifts.gift_day between ${from} and ${to} and not ${IS_REVERSED} and ${which ?? sql`true`}
        order by gifts.gift_day, gifts.received_at, gifts.id, posted.position`,
  );
}

export function readStatement(
  db: Db,
  personId: string,
  from: string,
  to: string,
  churchId?: string,
): Promise<StatementLine[]> {
  return readGiven(db, [personId], from, to, equals(gifts.churchId, churchId));
}
