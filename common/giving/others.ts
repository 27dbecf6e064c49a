import { normalizeMemberNumber } from '#common/members/roll.ts';

/** How many people one payment can cover besides its payer. */
export const MAX_OTHERS = 10;

interface WithOthers<Line> {
  lines: Line[];
  others?: { lines: Line[] }[];
}

/** Every line that a payment covers: the payer's own, then each other person's. */
export function allLinesOf<Line>({ lines, others = [] }: WithOthers<Line>): Line[] {
  return [...lines, ...others.flatMap((other) => other.lines)];
}

/** Tells apart the people whom one payment names. */
export function keyOfOther(other: { member_id?: string; member_number?: string }): string {
  return other.member_id?.toLowerCase() ?? `#${normalizeMemberNumber(other.member_number ?? '')}`;
}
