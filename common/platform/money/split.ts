export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function sumLines(lines: readonly { amount_minor: number }[]): number {
  return sum(lines.map((line) => line.amount_minor));
}

/**
 * Splits an amount in proportion to weights, so that the parts add up to it exactly.
 * Leftover units go to the largest remainders, and among equals to the earlier part.
 */
export function splitByWeights(amountMinor: number, weights: readonly number[]): number[] {
  const totalWeight = BigInt(sum(weights));
  if (amountMinor < 0 || totalWeight <= 0n || weights.some((weight) => weight < 0)) {
    throw new RangeError('A split needs an amount and weights that are not negative');
  }
  // The products pass 2^53 long before the amounts do.
  const shares = weights.map((weight) => {
    const product = BigInt(amountMinor) * BigInt(weight);
    return { partMinor: Number(product / totalWeight), remainder: Number(product % totalWeight) };
  });
  const leftoverMinor = amountMinor - sum(shares.map((share) => share.partMinor));
  const byRemainder = [...shares].sort((a, b) => b.remainder - a.remainder);
  for (const share of byRemainder.slice(0, leftoverMinor)) share.partMinor += 1;
  return shares.map((share) => share.partMinor);
}
