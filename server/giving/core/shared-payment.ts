import { and, eq, ne, sql, type SQL } from 'drizzle-orm';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import type { GiftPart, GiftWithLines, NamedLine } from './gift-store.ts';
import { gifts, type Gift } from './tables/gifts.ts';

// A payment that covers several people is a gift for each of them: its parts. The first has the payment's id and
// reference, and all that is the payer's: their account, wallet, note and covered fee. Any other gift is its own only part.

type Shared = Pick<GiftWithLines, 'gift' | 'lines' | 'siblings'>;

export const PAYMENT_OF_GIFT = sql`coalesce(${gifts.sharedPaymentId}, ${gifts.id})`;

export type PartIds = Pick<Gift, 'id' | 'sharedPaymentId'>;

export function paymentIdOf({ id, sharedPaymentId }: PartIds): string {
  return sharedPaymentId ?? id;
}

export function isFirstPart(gift: PartIds): boolean {
  return paymentIdOf(gift) === gift.id;
}

/** The gifts of the payments that a query of one column names. */
export function paidBy(paymentIds: SQL): SQL {
  return sql`${gifts.id} in (select coalesce(part.id, paid.id) from (${paymentIds}) paid (id)
    left join gifts part on part.shared_payment_id = paid.id)`;
}

export function isSiblingOf(gift: Gift): SQL | undefined {
  return and(eq(gifts.sharedPaymentId, paymentIdOf(gift)), ne(gifts.id, gift.id));
}

/** Every gift of its payment, in the order in which the payer named them. */
export function partsOf({ gift, lines, siblings }: Shared): GiftPart[] {
  return [{ gift, lines }, ...siblings].toSorted(
    (one, other) => (one.gift.sharedPosition ?? 0) - (other.gift.sharedPosition ?? 0),
  );
}

/** The parts of a gift's payment that are for other people than its payer. */
export function othersOf(whole: Shared): GiftPart[] {
  return partsOf(whole).filter(({ gift }) => gift.givenFor !== null);
}

/** What its payment gives to the church, without a covered fee. */
export function givingMinorOf(whole: Shared): number {
  return sum(partsOf(whole).map(({ gift }) => gift.givingMinor));
}

export function leftMinorOf({ amountMinor, refundedMinor }: NamedLine): number {
  return amountMinor - refundedMinor;
}

/** Shares an amount over the lines of some parts, in proportion to their weights. Gives each line's share. */
export function shareOverLines(
  parts: GiftPart[],
  totalMinor: number,
  weightOf: (line: NamedLine) => number = (line) => line.amountMinor,
): (line: NamedLine) => number {
  const lines = parts.flatMap((part) => part.lines);
  const shares = totalMinor > 0 ? splitByWeights(totalMinor, lines.map(weightOf)) : [];
  return (line) => shares[lines.indexOf(line)] ?? 0;
}

/** A gift's share of a fee on its payment, as the ledger has it. */
export function feeShareOf(whole: Shared, feeMinor: number): number {
  return sum(whole.lines.map(shareOverLines(partsOf(whole), feeMinor)));
}
