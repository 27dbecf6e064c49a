import { z } from 'zod';
import { churchName } from '#common/churches/api/church-fields.ts';
import { RETURN_STATUSES } from '../returns/figures.ts';
import { MONTH } from '../returns/months.ts';
import { WHOLE_BASIS_POINTS } from '../returns/shares.ts';

export const month = z.string().regex(MONTH, 'Must be a month, as YYYY-MM');

export const MAX_REMITTED_MINOR = 10 ** 12;

export const readsReturns = {
  tag: 'Returns',
  method: 'GET',
  access: { grant: 'Return:CanView', narrowed: true },
} as const;

export const writesReturns = {
  tag: 'Returns',
  method: 'POST',
  access: { grant: 'Return:CanUpdate', narrowed: true },
} as const;

const basisPoints = z.int().min(0).max(WHOLE_BASIS_POINTS);

export const shares = z
  .object({
    assembly_basis_points: basisPoints,
    district_basis_points: basisPoints,
    area_basis_points: basisPoints,
    hq_basis_points: basisPoints,
  })
  .describe('In hundredths of a per cent. They add up to 10,000');

export const typeAmountsOnce = [
  (all: { offering_type_id: string }[]): boolean =>
    new Set(all.map((each) => each.offering_type_id)).size === all.length,
  'Must list each offering type once',
] as const;

export const givenBy = z.object({
  cash_minor: z.int().describe('All that counts recorded, with cheques and wallet transfers'),
  online_minor: z.int(),
  paper_minor: z.int().describe("Totals copied from the assembly's paper book"),
  giving_minor: z.int().describe('Those three together, after refunds and reversals'),
});

export const returnFigures = givenBy.extend({
  fees_minor: z
    .int()
    .describe('Fees, less what givers covered. 0 under a rule that shares before fees'),
  shared_minor: z.int().describe('Giving less fees, which is the sum of the four shares'),
  assembly_minor: z.int(),
  district_minor: z.int(),
  area_minor: z.int(),
  hq_minor: z.int(),
});

export const returnStatus = z.enum(RETURN_STATUSES);

export const period = z.object({ month, from: z.iso.date(), to: z.iso.date() });

export const branch = churchName.extend({
  can_open: z.boolean().describe('False once it has moved elsewhere in the tree'),
});
export type Branch = z.output<typeof branch>;
