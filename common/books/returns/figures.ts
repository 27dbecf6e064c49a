import { sum } from '#common/platform/money/split.ts';
import { SHARE_LEVELS } from './shares.ts';

/** `open` has not ended, and `not_due` lies before the assembly began to report. */
export const RETURN_STATUSES = ['not_due', 'open', 'due', 'sent_back', 'signed'] as const;
export type ReturnStatus = (typeof RETURN_STATUSES)[number];

export const REMITTANCE_STATUSES = ['pending', 'confirmed', 'declined', 'withdrawn'] as const;
export type RemittanceStatus = (typeof REMITTANCE_STATUSES)[number];

export const REMITTANCE_METHODS = ['bank_transfer', 'mobile_money', 'cheque', 'cash'] as const;
export type RemittanceMethod = (typeof REMITTANCE_METHODS)[number];

/** How giving came. `cash` is all that a count recorded, with its cheques and wallet transfers. */
export const GIVING_CHANNELS = ['cash', 'online', 'paper'] as const;
export type GivingChannel = (typeof GIVING_CHANNELS)[number];

export const RETURN_FIGURES = [
  ...GIVING_CHANNELS,
  'giving',
  'fees',
  'shared',
  ...SHARE_LEVELS,
] as const;
export type ReturnFigure = (typeof RETURN_FIGURES)[number];
export type ReturnFigures = Record<`${ReturnFigure}_minor`, number>;

export const BALANCE_FIGURES = ['opening', 'due', 'paid', 'pending', 'outstanding'] as const;
export type BalanceFigures = Record<`${(typeof BALANCE_FIGURES)[number]}_minor`, number>;

/** The sums of some amounts of some rows. */
export function addUp<Name extends string>(
  names: readonly Name[],
  rows: readonly Record<`${NoInfer<Name>}_minor`, number>[],
): Record<`${Name}_minor`, number> {
  return Object.fromEntries(
    names.map((name) => [`${name}_minor`, sum(rows.map((row) => row[`${name}_minor`]))]),
  ) as Record<`${Name}_minor`, number>;
}

/** The figures that show how giving was shared, so that each row adds up. */
export function sharedFigures(rows: readonly ReturnFigures[]): ReturnFigure[] {
  const hasFees = rows.some((row) => row.fees_minor !== 0);
  return ['giving', ...(hasFees ? (['fees'] as const) : []), ...SHARE_LEVELS];
}
