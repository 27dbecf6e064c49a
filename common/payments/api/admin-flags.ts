import { z } from 'zod';
import { churchName, typedReason } from '#common/churches/api/church-fields.ts';
import { eventPaidFor } from '#common/events/api/events.ts';
import { churchGift } from '#common/giving/api/church-transactions.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { cursorQuery, flag, id, pageOf, text } from '#common/platform/api/fields.ts';
import { shownMethod } from './payments.ts';
import { RESOLUTIONS, shownRefund } from './refunds.ts';

export const FLAG_KINDS = [
  'amount_mismatch',
  'paid_twice',
  'unknown_reference',
  'books_differ',
] as const;
export type FlagKind = (typeof FLAG_KINDS)[number];

const flaggedPayment = z.object({
  _id: id,
  reference: z.string().describe("The gateway's"),
  kind: z.enum(FLAG_KINDS),
  status: z.enum(['open', 'paying_back', ...RESOLUTIONS]),
  amount_minor: z.int().describe('What arrived'),
  owed_minor: z.int().describe('What has neither gone back nor been settled'),
  currency: z.string().describe("The gateway's, which may be none of ours"),
  gift: churchGift
    .nullable()
    .describe('Null for a booking, and for a reference that we never made'),
  church: churchName.nullable().describe('Whose account the money went to'),
  event: eventPaidFor,
  booking: z
    .object({
      reference: z.string(),
      payer: z
        .string()
        .nullable()
        .describe('Only for those who may see givers, or organise the event'),
    })
    .optional(),
  method: shownMethod.nullable().describe('What this money came from, and so goes back to'),
  refund: shownRefund
    .pick({ _id: true, amount_minor: true, status: true, failure: true, gateway_message: true })
    .nullable()
    .describe('The latest'),
  note: z.string().nullable(),
  resolved_by: z.string().nullable(),
  resolved_at: z.iso.datetime().nullable(),
  created_at: z.iso.datetime(),
});
export type FlaggedPayment = z.output<typeof flaggedPayment>;

const flagFilters = z.object({
  church_id: id.optional().describe('That church and all under it'),
  q: text(100).optional().describe('The start of a reference, or words of a church or event'),
  kind: z.enum(FLAG_KINDS).optional(),
  resolved: flag.optional(),
});
export type FlagFilters = z.output<typeof flagFilters>;

const tag = 'Flagged payments';

export const listFlaggedPayments = defineCall({
  tag,
  method: 'GET',
  path: 'admin/flagged-payments',
  access: { grant: 'Gift:CanView' },
  summary: 'Money that is not counted as giving: what is open, oldest first, and then the rest',
  query: cursorQuery.extend(flagFilters.shape),
  response: pageOf(flaggedPayment),
  errors: ['church_not_found'],
});

export const getFlaggedPayment = defineCall({
  tag,
  method: 'GET',
  path: 'admin/flagged-payments/:id',
  access: { grant: 'Gift:CanView' },
  summary: 'One flagged payment, with the state of its latest refund',
  params: z.object({ id }),
  response: flaggedPayment,
  errors: ['not_found'],
});

const resolving = {
  tag,
  method: 'POST',
  access: { grant: 'Gift:CanResolve' },
  params: z.object({ id }),
  response: flaggedPayment,
} as const;

export const payBackFlagged = defineCall({
  ...resolving,
  path: 'admin/flagged-payments/:id/pay-back',
  summary: 'Pay back all that is still owed, through the gateway',
  description:
    'Safe to repeat: a new refund is made only once the last has failed. A refusal by the gateway is a `refund` that has `failed`.',
  errors: ['not_found', 'already_resolved', 'not_our_payment', 'gift_disputed'],
});

export const settleFlagged = defineCall({
  ...resolving,
  path: 'admin/flagged-payments/:id/settle',
  summary: 'Record that it was settled with its payer in another way. It never becomes giving',
  body: z.object({ note: typedReason }),
  errors: ['not_found', 'already_resolved', 'refund_under_way', 'gift_disputed'],
});
