const WORD_JOINER = '\u2060';

/** A line may break after a hyphen, which would leave a loss looking like a gain. */
export function keepSign(amount: string): string {
  return amount.replace(/^-/u, `-${WORD_JOINER}`);
}
