import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Entry } from './post-entry.ts';

/**
 * One movement of a payment's money, as an entry for each thing that the payment is for. The first that moves anything has
 * the source itself, and the rest have it with a slash and a number.
 */
export function asPartsOf(paymentId: string, entries: Entry[]): Entry[] {
  return entries
    .filter(({ lines }) => lines.some((line) => line.amountMinor !== 0))
    .map((entry, index) => ({
      ...entry,
      source: index === 0 ? entry.source : `${entry.source}/${index}`,
      paymentId: entry.subjectId === paymentId ? undefined : paymentId,
    }));
}

/** Whether a row of `ledger_entries` is one of those that were posted under a source for a payment. */
export function isPostedUnder(source: SQLWrapper, paymentId: SQLWrapper): SQL {
  return sql`(ledger_entries.source = ${source}
    or (ledger_entries.payment_id = ${paymentId} and starts_with(ledger_entries.source, ${source} || '/')))`;
}
