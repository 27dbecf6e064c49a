import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { splitByWeights, sum } from '#common/platform/money/split.ts';

/** Who has a share, from the bottom up. Among equal remainders, the lower level gets the odd unit. */
export const SHARE_LEVELS = ['assembly', 'district', 'area', 'hq'] as const;
export const RECEIVER_LEVELS = ['district', 'area', 'hq'] as const;
export type ReceiverLevel = (typeof RECEIVER_LEVELS)[number];

export const WHOLE_BASIS_POINTS = 10_000;

/** In hundredths of a per cent. */
export type Shares = Record<`${ChurchLevel}_basis_points`, number>;
export type SharedAmounts = Record<`${ChurchLevel}_minor`, number>;

export const FEE_BASES = ['before_fees', 'after_fees'] as const;
export type FeeBasis = (typeof FEE_BASES)[number];

export function weightsOf(shares: Shares): number[] {
  return SHARE_LEVELS.map((level) => shares[`${level}_basis_points`]);
}

/** An amount below zero is split as its opposite, so that a correction undoes a split exactly. */
export function splitSigned(amountMinor: number, weights: readonly number[]): number[] {
  const parts = splitByWeights(Math.abs(amountMinor), weights);
  return amountMinor < 0 ? parts.map((part) => 0 - part) : parts;
}

export function shareOut(amountMinor: number, shares: Shares): SharedAmounts {
  const parts = splitSigned(amountMinor, weightsOf(shares));
  return Object.fromEntries(
    SHARE_LEVELS.map((level, index) => [`${level}_minor`, parts[index]]),
  ) as SharedAmounts;
}

/** All that does not stay with the assembly. */
export function dueUpward(amounts: SharedAmounts): number {
  return sum(RECEIVER_LEVELS.map((level) => amounts[`${level}_minor`]));
}

export function formatPercent(basisPoints: number): string {
  return `${basisPoints / 100}%`;
}

/** Reads `12.5`, `12,5` or `12.5 %` as basis points. Nothing typed is 0. */
export function parsePercent(typed: string): number | null {
  const match = /^(\d{0,3})(?:[.,](\d{0,2}))?\s*%?$/u.exec(typed.trim());
  if (!match) return null;
  const basisPoints = Number(`${match[1]}${(match[2] ?? '').padEnd(2, '0')}`);
  return basisPoints <= WHOLE_BASIS_POINTS ? basisPoints : null;
}

/** `40/20/15/25%`, from the assembly up. */
export function formatShares(shares: Shares): string {
  return `${weightsOf(shares)
    .map((each) => each / 100)
    .join('/')}%`;
}
