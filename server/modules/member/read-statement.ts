import { sql } from 'drizzle-orm';
import type { Names } from '#common/languages.ts';
import type { Currency } from '#common/money/currencies.ts';
import { queryRows, type Db } from '../../db/database.ts';

export type StatementLine = {
  church_id: string;
  currency: Currency;
  gift_day: string;
  reference: string | null;
  offering_type_id: string;
  names: Names;
  /** After refunds. */
  given_minor: number;
  refunded_minor: number;
};

/** A person's giving from the ledger, by the day of each gift. A refund counts against its gift's day. */
export function readStatement(
  db: Db,
  personId: string,
  from: string,
  to: string,
  churchId?: string,
): Promise<StatementLine[]> {
  return queryRows<StatementLine>(
    db,
    sql`select e.church_id, e.currency, e.gift_day::text, g.reference, l.offering_type_id, t.names,
               (-sum(l.amount_minor))::bigint as given_minor,
               coalesce(sum(l.amount_minor) filter (where l.amount_minor > 0), 0)::bigint as refunded_minor
        from ledger_entries e
        join ledger_lines l on l.entry_id = e.id and l.account = 'giving'
        join offering_types t on t.id = l.offering_type_id
        left join gifts g on g.id = e.subject_id
        where e.person_id in (select id from people where id = ${personId} or merged_into_id = ${personId})
          and e.gift_day between ${from} and ${to}
          ${churchId === undefined ? sql`` : sql`and e.church_id = ${churchId}`}
        group by e.church_id, e.currency, e.gift_day, e.subject_id, g.reference, l.offering_type_id, t.id
        order by e.gift_day, min(e.posted_at), e.subject_id, t.position`,
  );
}
