import { and, asc, eq, getTableColumns, sql } from 'drizzle-orm';
import type { GivenMethod } from '#common/api/member.ts';
import { wasPaid, type DirectMethod } from '#common/gifts.ts';
import { groupBy } from '#common/group-by.ts';
import { sum } from '#common/money/split.ts';
import type { Db } from '../../db/database.ts';
import { isAmong, statement } from '../../db/statement.ts';
import { churches } from '../churches/tables.ts';
import { offeringTypes } from '../offering-types/tables.ts';
import { showMethod } from '../payments/describe-payment.ts';
import { attempts, payments, type Attempt, type Payment } from '../payments/tables.ts';
import { savedMethods } from '../saved-methods/tables.ts';
import type { WholeGift } from './gift-store.ts';
import { giftLines, gifts } from './tables.ts';

/** A gift with all that a list, a receipt or an export may say of it. */
export interface LoadedGift extends WholeGift {
  _id: string;
  /** Null for a gift that passed no gateway. */
  payment: Payment | null;
  /** The attempt that paid, else the latest. */
  attempt: Attempt | null;
  method: GivenMethod;
  totalMinor: number;
  refundedMinor: number;
}

const SHOWN_ATTEMPT = and(
  eq(attempts.paymentId, payments.id),
  sql`case when ${payments.status} in ('success', 'refunded') then ${attempts.state} = 'paid'
    else ${attempts.number} = ${payments.attemptNumber} end`,
);

const readGifts = statement(['ids'], (db, { ids }) =>
  db
    .select({
      gift: gifts,
      church: churches,
      payment: payments,
      attempt: attempts,
      cardLabel: savedMethods.label,
    })
    .from(gifts)
    .innerJoin(churches, eq(churches.id, gifts.churchId))
    .leftJoin(payments, eq(payments.id, gifts.id))
    .leftJoin(attempts, SHOWN_ATTEMPT)
    .leftJoin(savedMethods, eq(savedMethods.id, attempts.savedCardId))
    .where(isAmong(gifts.id, ids)),
);

const readLines = statement(['ids'], (db, { ids }) =>
  db
    .select({ ...getTableColumns(giftLines), names: offeringTypes.names })
    .from(giftLines)
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .where(isAmong(giftLines.giftId, ids))
    .orderBy(asc(giftLines.position)),
);

export async function loadGifts(db: Db, ids: string[]): Promise<LoadedGift[]> {
  const [rows, lines] = await Promise.all([readGifts(db, { ids }), readLines(db, { ids })]);
  const linesOf = groupBy(lines, (line) => line.giftId);
  return rows.map(({ cardLabel, ...row }) => {
    const { gift, payment, attempt } = row;
    const own = linesOf.get(gift.id) ?? [];
    return {
      ...row,
      _id: gift.id,
      lines: own,
      method: attempt ? showMethod(attempt, cardLabel) : { kind: gift.method as DirectMethod },
      totalMinor: gift.givingMinor + gift.coveredFeeMinor,
      refundedMinor: payment?.refundedMinor ?? sum(own.map((line) => line.refundedMinor)),
    };
  });
}

/** What counts as giving: the lines less refunds, and nothing until it is paid. */
export function givenMinorOf({ gift, lines }: WholeGift): number {
  return wasPaid(gift.status) ? sum(lines.map((line) => line.amountMinor - line.refundedMinor)) : 0;
}
