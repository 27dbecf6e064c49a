import { sql } from 'drizzle-orm';
import { queryRows, type Db } from '#server/platform/db/database.ts';

type PastPayment = {
  id: number;
  reference: string;
  amount: number;
  currency: string;
  channel: 'card' | 'mobile_money';
  subaccount: string | null;
  paidAt: string;
};

/** What `pastGateway` took, as a gateway would have it. It is all in cedis, so amounts are subunits. */
export function readPastPayments(db: Db): Promise<PastPayment[]> {
  return queryRows<PastPayment>(
    db,
    sql`select transaction_id::bigint as id, reference, paid_minor as amount, paid_currency as currency,
        channel, subaccount_code as subaccount, to_json(paid_at) as "paidAt"
      from attempts where transaction_id like '-%'`,
  );
}
