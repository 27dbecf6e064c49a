import * as z from 'zod';
import { namedLine, titheMonths } from '#common/giving/api/giving.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { currency, secondFact, text } from '#common/platform/api/fields.ts';

const countReceipt = z.object({
  church: z.string(),
  name: z.string(),
  day: z.iso.date(),
  lines: z.array(namedLine.extend({ reference: z.string(), tithe_months: titheMonths.optional() })),
  total_minor: z.int(),
  currency,
  is_void: z.boolean().describe('Its count has been reversed'),
});
export type CountReceipt = z.output<typeof countReceipt>;

export const unlockCountReceipt = defineCall({
  tag: 'Counts',
  access: 'anyone',
  method: 'POST',
  path: 'receipts/:token',
  summary: "The receipt for a member's envelopes, whose link went to an unconfirmed contact",
  params: z.object({ token: text(40) }),
  body: z.object({ fact: secondFact }),
  response: countReceipt,
  errors: ['not_found', 'wrong_fact', 'link_locked'],
});
