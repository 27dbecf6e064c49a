import { z } from 'zod';
import { currency, id, text } from '#common/platform/api/fields.ts';
import { NETWORKS } from '#common/platform/phone.ts';
import { NEXT_STEPS, PAYMENT_STATUSES, REASONS } from '../status.ts';

export const mobileMoney = z.object({
  kind: z.literal('mobile_money'),
  phone: text(40),
  network: z
    .enum([...NETWORKS, 'vod', 'atl'])
    .optional()
    .describe("Worked out from the number if left out. `vod` and `atl` are the gateway's names"),
});
const card = z.object({ kind: z.literal('card') });
export const savedCard = z.object({
  kind: z.literal('saved_card'),
  card_id: id.optional().describe('Else the card that was saved last'),
});

export const attendedMethod = z.discriminatedUnion('kind', [mobileMoney, card]);

export const chosenMethod = z.discriminatedUnion('kind', [mobileMoney, card, savedCard]);
export type ChosenMethod = z.output<typeof chosenMethod>;

export const shownMethod = z.object({
  kind: z.enum(['mobile_money', 'card']),
  network: z.enum(NETWORKS).optional(),
  phone_masked: z.string().optional(),
  card: z.string().optional().describe('A saved card, by its brand and last digits'),
});
export type ShownMethod = z.output<typeof shownMethod>;

/** How a payment stands, whatever it is for. */
export const paymentState = z.object({
  _id: id,
  reference: z.string(),
  status: z.enum(PAYMENT_STATUSES),
  total_minor: z.int().describe('The lines, plus the fee if the giver covers it'),
  currency,
  attempt: z.int(),
  next_step: z.enum(NEXT_STEPS).nullable(),
  authorization_url: z
    .string()
    .optional()
    .describe(
      'The checkout page, with `open_checkout`. One that saves its card is told only to that member',
    ),
  prompt_text: z.string().optional().describe("The network's own instruction, in English"),
  reason: z.enum(REASONS).optional(),
  retry_after_seconds: z.int().optional().describe('When a busy gateway may have room again'),
  automatic: z
    .boolean()
    .optional()
    .describe('Its saved card will be charged with no further request'),
  paid_twice: z.boolean().optional().describe('Another attempt took money too, which is owed back'),
  paid_back_minor: z.int().optional().describe('Second or mismatched payments that have gone back'),
  checkout_open: z
    .boolean()
    .optional()
    .describe('A checkout page of this gift could still be paid. Warn before another attempt'),
});
export type PaymentState = z.output<typeof paymentState>;

export const savedMethod = z.discriminatedUnion('kind', [
  z.object({
    _id: id,
    kind: z.literal('card'),
    label: z.string().describe('Its brand and last digits'),
    exp_month: z.int(),
    exp_year: z.int(),
    expired: z.boolean(),
  }),
  z.object({
    _id: id,
    kind: z.literal('mobile_money'),
    phone: z.string(),
    network: z.enum(NETWORKS),
  }),
]);
export type SavedMethod = z.output<typeof savedMethod>;
