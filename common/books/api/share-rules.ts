import { z } from 'zod';
import { atChurch, churchName } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { done, id, line, names, version } from '#common/platform/api/fields.ts';
import { CLOSINGS } from '../returns/months.ts';
import { FEE_BASES } from '../returns/shares.ts';
import { month, readsReturns, shares, typeAmountsOnce, writesReturns } from './return-fields.ts';

const terms = z.object({
  from_month: month,
  to_month: month.nullable().describe('Its last month, or null while it has no end'),
  closing: z.enum(CLOSINGS).describe("A month's last day, or the first Sunday of the next"),
  fee_basis: z.enum(FEE_BASES),
  default_shares: shares.describe(
    "For every type without shares of its own, such as a church's own",
  ),
  type_shares: z
    .array(shares.extend({ offering_type_id: id }))
    .max(200)
    .refine(...typeAmountsOnce),
  note: line(200).nullable().default(null).describe('Such as the decision behind it'),
});
export type RuleTerms = z.output<typeof terms>;

const shareRule = terms.extend({ _id: id, version });
export type ShownRule = z.output<typeof shareRule>;

const ruleBook = z.object({
  headquarters: churchName.nullable(),
  can_edit: z.boolean(),
  fixed_through: month.nullable().describe('The latest month with a signed return'),
  offering_types: z.array(z.object({ _id: id, names })).describe('Those that a rule can name'),
  data: z.array(shareRule).describe('Newest first'),
});
export type RuleBook = z.output<typeof ruleBook>;

export const listShareRules = defineCall({
  ...readsReturns,
  path: 'church/share-rules',
  summary: "The rules of a church's headquarters",
  query: atChurch,
  response: ruleBook,
  errors: ['church_not_found'],
});

export const saveShareRule = defineCall({
  ...writesReturns,
  method: 'PUT',
  path: 'church/share-rules/:id',
  summary: 'Add a rule under an id made by the caller, or change one',
  description: 'Nothing can change the terms of `fixed_through` or of a month before it.',
  params: z.object({ id }),
  body: terms.extend({
    ...atChurch.shape,
    version: version.optional().describe('Needed to change a rule that is stored'),
    end_previous: z
      .boolean()
      .default(false)
      .describe(
        'End the rule before it in the month before, whether that shortens or lengthens it',
      ),
  }),
  response: done,
  errors: [
    'church_not_found',
    'headquarters_only',
    'rule_not_found',
    'shares_not_whole',
    'end_before_start',
    'rules_overlap',
    'rules_gap',
    'rule_in_use',
    'offering_type_not_accepted',
    'stale_edit',
  ],
});

export const removeShareRule = defineCall({
  ...writesReturns,
  method: 'DELETE',
  path: 'church/share-rules/:id',
  summary: 'Remove a rule that no signed return rests on',
  description: 'A rule that ended just before it goes on in its place.',
  params: z.object({ id }),
  query: atChurch,
  response: done,
  errors: ['church_not_found', 'headquarters_only', 'rule_not_found', 'rule_in_use'],
});
