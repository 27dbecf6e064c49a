import { z } from 'zod';
import { typedReason } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { amountMinor, currency, id } from '#common/platform/api/fields.ts';

export const REFUND_FAILURES = [
  'unknown_to_gateway',
  'gateway_refused',
  'gateway_failed',
  'gateway_unavailable',
  'unanswered',
] as const;
export type RefundFailure = (typeof REFUND_FAILURES)[number];

export const shownRefund = z.object({
  _id: id,
  gift_id: id.describe("The transaction's `_id`"),
  status: z
    .enum(['pending', 'needs_attention', 'processed', 'failed'])
    .describe(
      "`needs_attention`: see the gateway's dashboard. With the `failure` `unanswered`, it can be released",
    ),
  amount_minor: z.int(),
  currency,
  origin: z.enum(['staff', 'gateway', 'dispute', 'automatic']),
  of_shared_payment: z
    .boolean()
    .optional()
    .describe('It is shared among all the gifts of a payment for several people'),
  of_owed_back: z
    .boolean()
    .describe('It returns a second or mismatched payment, and leaves the gift as it is'),
  reason: z
    .string()
    .optional()
    .describe('Free text, so only for its author and those who may see givers'),
  requested_by: z.string().optional(),
  failure: z.enum(REFUND_FAILURES).optional(),
  gateway_message: z.string().optional().describe('In English'),
  owed_minor: z.int().describe('What no settlement has deducted yet, once it is processed'),
  created_at: z.iso.datetime(),
  posted_day: z.iso.date().optional(),
});
export type ShownRefund = z.output<typeof shownRefund>;

export const DISPUTE_STATUSES = ['open', 'won', 'lost', 'closed'] as const;
export type DisputeStatus = (typeof DISPUTE_STATUSES)[number];

export const RESOLUTIONS = ['paid_back', 'settled'] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

export const refundRequest = z.object({
  refund_id: id.describe('Made by the caller. The same id is the same refund, for good'),
  amount_minor: amountMinor,
  reason: typedReason,
});
export type RefundRequest = z.output<typeof refundRequest>;

export const releaseChurchRefund = defineCall({
  tag: 'Church transactions',
  method: 'POST',
  path: 'church/refunds/:id/release',
  access: { grant: 'Refund:CanCreate', narrowed: true },
  summary: 'Give up a refund that the gateway never answered, so that a new one can be made',
  description:
    "Only for one whose `failure` is `unanswered`. The gateway's list is read once more, and a refund that has turned up is left as it stands. Safe to repeat.",
  params: z.object({ id }),
  response: shownRefund.pick({ _id: true, status: true, failure: true }),
  errors: ['not_found', 'refund_not_in_doubt', 'gateway_unavailable'],
});

export const releaseAnyRefund = defineCall({
  ...releaseChurchRefund,
  tag: 'Administration',
  path: 'admin/refunds/:id/release',
  access: { grant: 'Refund:CanCreate' },
});
