const WHOLE_BASIS_POINTS = 10_000;

/**
 * What a giver adds so that the church keeps the whole gift.
 * The gateway takes its fee from the addition too, so this is more than the rate times the gift.
 */
export function feeToCover(giftMinor: number, feeBasisPoints: number): number {
  const kept = WHOLE_BASIS_POINTS - feeBasisPoints;
  return Math.ceil((giftMinor * WHOLE_BASIS_POINTS) / kept) - giftMinor;
}

/** A share of an amount, rounded down. */
export function shareOf(amountMinor: number, basisPoints: number): number {
  return Math.floor((amountMinor * basisPoints) / WHOLE_BASIS_POINTS);
}
