import { and, asc, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import { wasPaid } from '#common/gifts.ts';
import { sum } from '#common/money/split.ts';
import type { Db } from '../../db/database.ts';
import { churches } from '../churches/tables.ts';
import { offeringTypes } from '../offering-types/tables.ts';
import { attempts, payments, type Attempt, type Payment } from '../payments/tables.ts';
import { savedMethods } from '../saved-methods/tables.ts';
import type { WholeGift } from './gift-store.ts';
import { giftLines, gifts } from './tables.ts';

/** A gift with all that a list, a receipt or an export may say of it. */
export interface LoadedGift extends WholeGift {
  _id: string;
  payment: Payment;
  /** The attempt that paid, else the latest. */
  attempt: Attempt;
  cardLabel: string | null;
}

export async function loadGifts(db: Db, ids: string[]): Promise<LoadedGift[]> {
  const shownAttempt = and(
    eq(attempts.paymentId, payments.id),
    sql`case when ${payments.status} in ('success', 'refunded') then ${attempts.state} = 'paid'
             else ${attempts.number} = ${payments.attemptNumber} end`,
  );
  const rows = await db
    .select({
      gift: gifts,
      church: churches,
      payment: payments,
      attempt: attempts,
      cardLabel: savedMethods.label,
    })
    .from(gifts)
    .innerJoin(churches, eq(churches.id, gifts.churchId))
    .innerJoin(payments, eq(payments.id, gifts.id))
    .innerJoin(attempts, shownAttempt)
    .leftJoin(savedMethods, eq(savedMethods.id, attempts.savedCardId))
    .where(inArray(gifts.id, ids));
  const lines = await db
    .select({ ...getTableColumns(giftLines), names: offeringTypes.names })
    .from(giftLines)
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .where(inArray(giftLines.giftId, ids))
    .orderBy(asc(giftLines.position));

  const loaded = new Map(
    rows.map((row): [string, LoadedGift] => [row.gift.id, { ...row, _id: row.gift.id, lines: [] }]),
  );
  for (const line of lines) loaded.get(line.giftId)?.lines.push(line);
  return [...loaded.values()];
}

/** What counts as giving: the lines less refunds, and nothing until it is paid. */
export function givenMinorOf({ gift, lines }: WholeGift): number {
  return wasPaid(gift.status) ? sum(lines.map((line) => line.amountMinor - line.refundedMinor)) : 0;
}
