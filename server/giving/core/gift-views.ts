import { sum } from '#common/platform/money/split.ts';
import type { GiftPart, GiftWithLines } from './gift-store.ts';
import type { LoadedGift } from './load-gifts.ts';
import { givingMinorOf, othersOf, partsOf } from './shared-payment.ts';

/** A gift as one person sees it. `lines` is then their own giving, and `others` what they paid for other people. */
export type Seen<Whole extends GiftWithLines = LoadedGift> = Whole & { others: GiftPart[] };

/** The whole of a payment, from its first gift. `isOwn` says whether that gift is the payer's own giving. */
export function withOthers<Whole extends GiftWithLines>(
  whole: Whole,
  isOwn: boolean = whole.gift.givenFor === null,
): Seen<Whole> {
  const { gift, lines } = whole;
  // Each part's months can be changed later, and the payer's card follows those of their own.
  const { titheMonths } =
    isOwn && lines.some((line) => line.isTithe)
      ? gift
      : (partsOf(whole).find((part) => part.gift.titheMonths)?.gift ?? gift);
  return {
    ...whole,
    gift: { ...gift, givingMinor: givingMinorOf(whole), titheMonths },
    lines: isOwn ? lines : [],
    others: othersOf(whole).filter((part) => !isOwn || part.gift.id !== gift.id),
    siblings: [],
  };
}

export function asPayerSees(loaded: LoadedGift, isOwn?: boolean): Seen {
  const { gift, payment } = loaded;
  if (gift.sharedPaymentId === null || !payment) return { ...loaded, others: [] };
  const seen = withOthers(loaded, isOwn);
  return {
    ...seen,
    // Her tithe card is drawn from this, so the months are those of her own part.
    gift: { ...seen.gift, status: payment.status, titheMonths: gift.titheMonths },
    totalMinor: payment.amountMinor,
    refundedMinor: payment.refundedMinor,
  };
}

/** With no sign of who else its payment covered. The covered fee goes too, since it would tell the total. */
export function asOnePart(loaded: LoadedGift): Seen {
  const { gift, lines } = loaded;
  if (gift.sharedPaymentId === null) return { ...loaded, others: [] };
  return {
    ...loaded,
    gift: { ...gift, coveredFeeMinor: 0 },
    siblings: [],
    others: [],
    totalMinor: gift.givingMinor,
    refundedMinor: sum(lines.map((line) => line.refundedMinor)),
  };
}
