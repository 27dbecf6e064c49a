import { sql } from 'drizzle-orm';
import { ApiError } from '../../api-error.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import type { Church } from '../churches/tables.ts';
import { lockBooks } from './closings.ts';

/** Now, or at the start of a posted day. */
export async function readCashInHand(
  db: Db,
  { id, currency }: Pick<Church, 'id' | 'currency'>,
  before = 'infinity',
): Promise<number> {
  const rows = await queryRows<{ minor: number }>(
    db,
    sql`select coalesce(sum(amount_minor), 0)::bigint as minor from ledger_totals
        where church_id = ${id} and currency = ${currency} and account = 'cash_in_hand'
          and posted_day < ${before}::text::date`,
  );
  return onlyRow(rows).minor;
}

/** Call before posting anything that takes from the cash, in the same transaction. */
export async function requireCash(
  tx: Db,
  church: Pick<Church, 'id' | 'currency'>,
  amountMinor: number,
): Promise<void> {
  await lockBooks(tx, church.id);
  if (amountMinor > (await readCashInHand(tx, church)))
    throw new ApiError('not_enough_cash', { field: 'amount_minor' });
}
