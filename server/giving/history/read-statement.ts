import { and, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { paymentKind } from '#common/churches/api/church-fields.ts';
import type { Names } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { equals } from '#server/platform/lists/filters.ts';
import { IS_REVERSED } from '../core/filter-gifts.ts';
import { givenBy } from '../core/gift-visibility.ts';
import { gifts } from '../core/tables/gifts.ts';

export type StatementLine = {
  /** The member who is credited with it. */
  entry_id: string | null;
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
 * Some gifts from the ledger, by the day of each gift. A refund counts against its gift's day, and a reversed gift was never given.
 */
export function readGiven(
  db: Db,
  which: SQL | undefined,
  from: string,
  to: string,
): Promise<StatementLine[]> {
  return queryRows<StatementLine>(
    db,
    sql`select gifts.entry_id, gifts.church_id, gifts.currency, gifts.gift_day::text,
               gifts.reference, gifts.method, posted.*
        from gifts,
        lateral (
          select t.id as offering_type_id, t.names, t.position, (-sum(l.amount_minor))::bigint as given_minor,
                 coalesce(sum(l.amount_minor) filter (where e.kind = 'gift_refund'), 0)::bigint as refunded_minor
          from ledger_entries e
          join ledger_lines l on l.entry_id = e.id and l.account = 'giving'
          join offering_types t on t.id = l.offering_type_id
          where e.subject_id = gifts.id group by t.id) posted
        where ${which} and gifts.gift_day between ${from} and ${to} and not ${IS_REVERSED}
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
  return readGiven(db, and(givenBy(personId), equals(gifts.churchId, churchId)), from, to);
}
