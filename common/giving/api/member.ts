import { z } from 'zod';
import { paymentKind } from '#common/churches/api/church-fields.ts';
import { savedMethod, shownMethod } from '#common/payments/api/payments.ts';
import { REASONS } from '#common/payments/status.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  day,
  dayRange,
  done,
  exportFields,
  file,
  id,
  pageFields,
  pageOf,
  pageQuery,
  text,
} from '#common/platform/api/fields.ts';
import { GIFT_STATUSES, STATUS_FILTERS } from '../gifts.ts';
import { giftChurch, refundableLine, shownOthers, titheMonths } from './giving.ts';

export const memberCall = { access: { grant: 'MemberArea:read' }, tag: 'Member' } as const;

/** How any gift came, through the gateway or past it. */
export const givenMethod = shownMethod.extend({
  kind: paymentKind.describe('A gift that passed no gateway is `refunded` once it is reversed'),
});
export type GivenMethod = z.output<typeof givenMethod>;

const transaction = z.object({
  _id: id,
  reference: z.string(),
  status: z.enum(GIFT_STATUSES),
  total_minor: z.int(),
  currency,
  given_minor: z.int().describe('What counts as giving: the lines less refunds, once it is paid'),
  church: giftChurch,
  lines: z.array(refundableLine).describe('Your own giving. Empty if it was all for `others`'),
  others: shownOthers,
  tithe_months: titheMonths.optional(),
  covered_fee_minor: z.int(),
  refunded_minor: z.int(),
  method: givenMethod.extend({
    phone: z.string().optional().describe('Only on a gift that the account made itself'),
    card_id: id.optional(),
  }),
  reason: z.enum(REASONS).optional(),
  note: z.string().optional(),
  made_elsewhere: z
    .boolean()
    .optional()
    .describe(
      'The church credits it to you, but your account did not make it. It has no wallet, card or note',
    ),
  anonymous: z.boolean(),
  recurring_id: id.optional(),
  gift_day: z.iso.date(),
  created_at: z.iso.datetime(),
  received_at: z.iso.datetime().optional(),
});
export type Transaction = z.output<typeof transaction>;

export const giftFilters = z.object({
  ...dayRange,
  q: text(100)
    .optional()
    .describe('Words of the church, an offering type or the note; an amount; a reference'),
  status: z
    .enum(STATUS_FILTERS)
    .optional()
    .describe('A partly refunded gift is also among `success` and `refunded`'),
  offering_type_id: id.optional(),
  recurring_id: id.optional(),
  sort: z.enum(['date', '-date', 'amount', '-amount']).default('-date'),
});
export type GiftFilters = z.output<typeof giftFilters>;

export const listOwnTransactions = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/transactions',
  summary: "One's own gifts, newest first",
  description: 'A gift that someone else makes under the member number is listed once it is paid.',
  query: cursorQuery.extend(giftFilters.shape).extend({
    changed_since: z.iso.datetime().regex(/^2/u).optional().describe("An earlier answer's `as_of`"),
  }),
  response: z.object({
    data: z.array(transaction),
    ...pageFields,
    as_of: z.iso.datetime().describe('Whatever this answer misses has changed since then'),
    held: z.int().describe('How many gifts the member has, whatever the filters'),
    tithe_type_ids: z.array(id).describe("Which offering types of the member's gifts are tithes"),
  }),
  errors: ['end_before_start'],
});

export const exportOwnTransactions = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/transactions/export/all',
  summary: "One's own gifts as CSV or Excel, a row for each",
  query: giftFilters.extend(exportFields),
  response: file,
  errors: ['end_before_start'],
});

export const getOwnTransaction = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/transactions/:id',
  summary: "One of one's own gifts",
  params: z.object({ id }),
  response: transaction,
  errors: ['gift_not_found'],
});

export const downloadOwnReceipt = defineCall({
  ...getOwnTransaction,
  path: 'member/transactions/:id/download',
  summary: "A paid gift's receipt, as a PDF",
  query: z.object({ language: exportFields.language }),
  response: file,
  errors: ['gift_not_found', 'gift_not_paid'],
});

export const downloadStatement = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/statement',
  summary: 'A statement of giving as a PDF, with a part for each church on its own letterhead',
  description: 'For `year`, or for `from` to `to`. With neither, for this year.',
  query: z.object({
    ...dayRange,
    year: z.coerce.number<number>().int().min(1900).max(2999).optional(),
    church_id: id.optional(),
    language: exportFields.language,
  }),
  response: file,
  errors: ['end_before_start', 'church_not_found'],
});

export const textOwnStatement = defineCall({
  ...memberCall,
  method: 'POST',
  path: 'member/statement/sms',
  summary: "Send a link to one's own statement by SMS, to the account's confirmed number",
  body: z.object({
    _id: id.describe('Made on the device, so that the call is safe to repeat'),
    from: day,
    to: day,
    language: exportFields.language,
  }),
  response: z.object({ sent_to: z.string().describe('Masked'), days_valid: z.int() }),
  errors: [
    'end_before_start',
    'channel_unavailable',
    'no_sms_number',
    'id_conflict',
    'too_many_tries',
  ],
});

export const listSavedMethods = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/payment-methods',
  summary: 'Saved cards and wallets, the one saved last first',
  description: 'One is saved by `save_method` or `recurring` on a gift that it pays.',
  query: pageQuery,
  response: pageOf(savedMethod),
});

export const removeSavedMethod = defineCall({
  ...memberCall,
  method: 'DELETE',
  path: 'member/payment-methods/:id',
  summary: 'Forget a card or wallet. Recurring offerings on a card pause',
  params: z.object({ id }),
  response: done,
  errors: ['card_not_found'],
});

export const claimGifts = defineCall({
  ...memberCall,
  method: 'POST',
  path: 'member/gifts/claim',
  summary: "Make a guest's paid gifts one's own, by the ids that the device holds",
  body: z.object({ gift_ids: z.array(id).min(1).max(500) }),
  response: z.object({
    claimed: z.array(id).describe('Those that are now yours'),
    taken: z.array(id).describe('Those that another account claimed first'),
  }),
});
