import { z } from 'zod';
import { atChurch, churchName } from '#common/churches/api/church-fields.ts';
import { eventPaidFor } from '#common/events/api/events.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  dayRange,
  done,
  exportFields,
  file,
  flag,
  id,
  names,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';

export const SETTLEMENT_STATUSES = ['pending', 'processing', 'paid', 'failed'] as const;
export type SettlementStatus = (typeof SETTLEMENT_STATUSES)[number];

export const SETTLEMENT_FLAGS = ['unmatched', 'short', 'overdue', 'failed'] as const;
export type SettlementFlag = (typeof SETTLEMENT_FLAGS)[number];

const shownSettlement = z.object({
  _id: id,
  gateway_id: z.string().describe("The gateway's number for it"),
  church: churchName,
  status: z.enum(SETTLEMENT_STATUSES),
  flags: z.array(z.enum(SETTLEMENT_FLAGS)),
  flagged: z.boolean().describe('It has a flag that no admin has looked into'),
  review: z
    .object({ note: z.string(), at: z.iso.datetime() })
    .nullable()
    .describe('What an admin found'),
  day: z.iso.date(),
  currency,
  gift_count: z.int().describe("Its payments: gifts, and any event's bookings"),
  gross_minor: z.int().describe('What was paid for the gifts that match'),
  fees_minor: z.int(),
  refunds_minor: z
    .int()
    .describe('Deducted for refunds. Until it is paid, all that the gateway means to deduct'),
  unmatched_minor: z.int().describe('The net of its payments that match no gift'),
  difference_minor: z.int().describe('What nothing explains. Below zero, it is short'),
  net_minor: z
    .int()
    .describe(
      'Once it is paid, the line on the bank statement: gross - fees - refunds + unmatched + difference. All of them are 0 if it failed',
    ),
  payout_minor: z.int().describe('What the gateway sent or tried to send, whatever came of it'),
  returned_at: z.iso
    .datetime()
    .nullable()
    .describe('When it was seen to have failed after it had been paid'),
});
export type ShownSettlement = z.output<typeof shownSettlement>;

const unmatchedPayment = z.object({
  reference: z.string(),
  amount_minor: z.int(),
  fee_minor: z.int(),
  problem: z.enum(['unknown', 'already_settled', 'amount_differs']),
});
export type UnmatchedPayment = z.output<typeof unmatchedPayment>;

const settlementDetail = shownSettlement.extend({
  by_type: z.array(
    z.object({
      offering_type_id: id
        .nullable()
        .describe("Null for an event's fees, for covered fees, and for money that is owed back"),
      event_id: id.optional().describe('Set for the fees of an event, whose name is in `names`'),
      names: names.nullable(),
      gross_minor: z.int(),
      fees_minor: z.int(),
      refunds_minor: z.int(),
      net_minor: z.int(),
    }),
  ),
  refunds: z.array(
    z.object({
      refund_id: id,
      gift_id: id,
      event: eventPaidFor,
      reference: z.string(),
      amount_minor: z.int(),
    }),
  ),
  unmatched: z.array(unmatchedPayment),
  version,
});
export type SettlementDetail = z.output<typeof settlementDetail>;

const settlementFilters = atChurch.extend({
  ...dayRange,
  q: text(100)
    .optional()
    .describe("Its number, its amount, a gift's reference, or words of a church"),
  status: z.enum(SETTLEMENT_STATUSES).optional(),
  flagged: flag.optional(),
  open: flag.optional().describe('Pending or processing'),
  sort: z.enum(['date', '-date', 'amount', '-amount']).default('-date'),
});
export type SettlementFilters = z.output<typeof settlementFilters>;

const reading = {
  tag: 'Settlements',
  method: 'GET',
  access: { grant: 'Settlement:CanView', narrowed: true },
} as const;

export const listSettlements = defineCall({
  ...reading,
  path: 'church/settlements',
  summary: 'The payouts to a church and all under it, newest first',
  query: cursorQuery.extend(settlementFilters.shape),
  response: pageOf(shownSettlement),
  errors: ['church_not_found', 'end_before_start'],
});

export const exportSettlements = defineCall({
  ...reading,
  path: 'church/settlements/export/all',
  summary: 'The same as CSV or Excel',
  query: settlementFilters.extend(exportFields),
  response: file,
  errors: ['church_not_found', 'end_before_start'],
});

export const getSettlementSummary = defineCall({
  ...reading,
  path: 'church/settlements/summary',
  summary: 'Where the money stands, for each currency',
  query: atChurch,
  response: z.object({
    flagged_count: z.int(),
    open_count: z.int().describe('Settlements that are pending or processing'),
    currencies: z.array(
      z.object({
        currency,
        paid_out_minor: z.int(),
        unsettled_minor: z.int(),
        refunds_owed_minor: z.int(),
        overdue_count: z
          .int()
          .describe('Gifts that no settlement holds, five days after they were paid'),
        overdue_minor: z.int(),
      }),
    ),
  }),
  errors: ['church_not_found'],
});

export const refreshSettlements = defineCall({
  ...reading,
  method: 'POST',
  path: 'church/settlements/refresh',
  summary: "Ask the gateway now for one church's own payouts",
  body: atChurch.nullish(),
  response: done,
  errors: ['church_not_found', 'gateway_unavailable', 'too_many_tries'],
});

export const getSettlement = defineCall({
  ...reading,
  path: 'church/settlements/:id',
  summary: 'A settlement, explained by offering type',
  params: z.object({ id }),
  query: atChurch,
  response: settlementDetail,
  errors: ['settlement_not_found'],
});
