import { and, asc, eq, getTableColumns, sql } from 'drizzle-orm';
import type { GivenMethod } from '#common/giving/api/member.ts';
import type { DirectMethod } from '#common/giving/gifts.ts';
import { wasPaid } from '#common/payments/status.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { sum } from '#common/platform/money/split.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { showMethod } from '#server/payments/core/describe-payment.ts';
import {
  attempts,
  payments,
  type Attempt,
  type Payment,
} from '#server/payments/core/tables/payments.ts';
import { savedMethods } from '#server/payments/core/tables/saved-methods.ts';
import type { Db } from '#server/platform/db/database.ts';
import { isAmong, statement } from '#server/platform/db/statement.ts';
import { readSiblings, type GiftPart, type GiftWithLines } from './gift-store.ts';
import { isFirstPart, leftMinorOf, PAYMENT_OF_GIFT, type PartIds } from './shared-payment.ts';
import { giftLines, gifts } from './tables/gifts.ts';

/** A gift with all that a list, a receipt or an export may say of it. */
export interface LoadedGift extends GiftWithLines {
  _id: string;
  /** Null for a gift that passed no gateway. */
  payment: Payment | null;
  /** The attempt that paid, else the latest. */
  attempt: Attempt | null;
  method: GivenMethod;
  totalMinor: number;
  refundedMinor: number;
}

export const SHOWN_ATTEMPT = and(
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
    .leftJoin(payments, eq(payments.id, PAYMENT_OF_GIFT))
    .leftJoin(attempts, SHOWN_ATTEMPT)
    .leftJoin(savedMethods, eq(savedMethods.id, attempts.savedCardId))
    .where(isAmong(gifts.id, ids)),
);

const readLines = statement(['ids'], (db, { ids }) =>
  db
    .select({
      ...getTableColumns(giftLines),
      names: offeringTypes.names,
      isTithe: offeringTypes.isTithe,
    })
    .from(giftLines)
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .where(isAmong(giftLines.giftId, ids))
    .orderBy(asc(giftLines.position)),
);

function refundedOf(lines: GiftPart['lines']): number {
  return sum(lines.map((line) => line.refundedMinor));
}

/** What went back of a covered fee is on no line, so a payment's first gift has all that its siblings do not. */
export function refundedMinorOf(
  gift: PartIds,
  refunded: { payment: number | null; ownLines: number; siblingsLines: number },
): number {
  const { payment, ownLines, siblingsLines } = refunded;
  return payment !== null && isFirstPart(gift) ? payment - siblingsLines : ownLines;
}

export async function loadGifts(db: Db, ids: string[]): Promise<LoadedGift[]> {
  const [rows, lines] = await Promise.all([readGifts(db, { ids }), readLines(db, { ids })]);
  const linesOf = groupBy(lines, (line) => line.giftId);
  const siblingsOf = await readSiblings(
    db,
    rows.map(({ gift }) => gift),
  );
  return rows.map(({ cardLabel, ...row }) => {
    const { gift, payment, attempt } = row;
    const own = linesOf.get(gift.id) ?? [];
    const siblings = siblingsOf(gift);
    return {
      ...row,
      siblings,
      _id: gift.id,
      lines: own,
      method: attempt ? showMethod(attempt, cardLabel) : { kind: gift.method as DirectMethod },
      totalMinor: gift.givingMinor + gift.coveredFeeMinor,
      refundedMinor: refundedMinorOf(gift, {
        payment: payment?.refundedMinor ?? null,
        ownLines: refundedOf(own),
        siblingsLines: refundedOf(siblings.flatMap((part) => part.lines)),
      }),
    };
  });
}

/** What counts as giving: the lines less refunds, and nothing until it is paid. */
export function givenMinorOf({ gift, lines }: GiftPart): number {
  return wasPaid(gift.status) ? sum(lines.map(leftMinorOf)) : 0;
}
