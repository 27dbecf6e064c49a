import * as z from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  done,
  id,
  named,
  pageOf,
  pageQuery,
  text,
} from '#common/platform/api/fields.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { MOST_UNDONE_GIFTS, WALLET_LAPSES_DAYS } from '../roll.ts';
import { changingRoll, params, readingRoll, rollMember } from './roll.ts';

// Whose a guest's wallet is. Each of these calls needs `Giver:CanView` too.

const walletQuestion = z.object({
  _id: id.describe("That of the wallet's latest gift"),
  phone_masked: z.string(),
  name: z.string().nullable().describe('As the giver typed it'),
  member_number: z.string().nullable().describe('One that the giver typed, and nobody has'),
  gift_day: z.iso.date(),
  amount_minor: z.int(),
  currency,
  earlier: z
    .object({ gift_count: z.int(), total_minor: z.int(), since: z.iso.date() })
    .describe("The wallet's other gifts that would go to the first of `suggestions` too"),
  suggestions: z.array(rollMember).describe('Those who have its number, the likeliest first'),
  names_other: z.boolean().describe('What the giver typed fits none of them'),
  sure: z
    .boolean()
    .describe('One active member has the number, who is no child, and nothing speaks against them'),
});
export type WalletQuestion = z.output<typeof walletQuestion>;

export const listWalletQuestions = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/wallet-questions',
  summary: "Guests' wallets that match the roll, latest gift first. Needs `Giver:CanView` too",
  query: pageQuery.extend({
    ...atChurch.shape,
    gift_id: id.optional().describe('Only the question about this gift'),
  }),
  response: pageOf(walletQuestion),
  errors: ['church_not_found'],
});

const answer = z.object({
  gift_id: id,
  member_id: id.nullable().describe("Null if it is no member's"),
  remember: z
    .boolean()
    .default(true)
    .describe(
      "The answer holds for the wallet's later gifts, unless it is another member's already",
    ),
  with_earlier: z
    .boolean()
    .default(false)
    .describe(
      "The member also gets the wallet's other gifts, but for those that name someone else",
    ),
});

export const answerWallets = defineCall({
  ...changingRoll,
  method: 'POST',
  path: 'church/roll/wallet-owners',
  summary: "Say whose some guests' gifts are. Needs `Giver:CanView` too",
  body: atChurch.extend({ answers: z.array(answer).min(1).max(MAX_PAGE_SIZE) }),
  response: z.object({
    outcomes: z.array(
      z.object({
        gift_id: id,
        answer_id: id.nullable().describe('Null unless the wallet is remembered by this gift'),
        credited: z.int().describe('How many gifts the member got'),
        other_gift_ids: z.array(id).describe("The wallet's other gifts that the answer settled"),
      }),
    ),
  }),
  errors: ['church_not_found', 'member_not_found', 'gift_not_found', 'gift_not_attachable'],
});

export const undoWalletAnswer = defineCall({
  ...changingRoll,
  method: 'POST',
  path: 'church/roll/wallet-owners/undo',
  summary: 'Take back the answer about a gift, which is asked again. Needs `Giver:CanView` too',
  description: 'A wallet or a name that the answer made known is forgotten. Safe to repeat.',
  body: atChurch.extend({
    gift_id: id,
    other_gift_ids: z
      .array(id)
      .max(MOST_UNDONE_GIFTS)
      .default([])
      .describe("From the answer's outcome"),
  }),
  response: done,
  errors: ['church_not_found', 'gift_not_found'],
});

const rememberedWallet = z.object({
  _id: id,
  phone_masked: z.string(),
  member: named.nullable().describe("Null if it is no member's"),
  answered_at: z.iso.datetime(),
});
export type RememberedWallet = z.output<typeof rememberedWallet>;

export const listWalletAnswers = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/wallet-owners',
  summary: 'The wallets that are remembered. Needs `Giver:CanView` too',
  description: `One that has paid nothing for ${WALLET_LAPSES_DAYS} days is forgotten.`,
  query: cursorQuery.extend({
    ...atChurch.shape,
    q: text(100).optional().describe("A member's name, or part of a number"),
    member_id: id.optional(),
  }),
  response: pageOf(rememberedWallet),
  errors: ['church_not_found'],
});

export const withdrawWalletAnswer = defineCall({
  ...changingRoll,
  method: 'DELETE',
  path: 'church/roll/wallet-owners/:id',
  summary: 'Forget whose a wallet is. Needs `Giver:CanView` too',
  params,
  query: atChurch.extend({
    with_gifts: z.stringbool().default(false).describe('Detach the gifts that the answer credited'),
  }),
  response: done,
  errors: ['church_not_found', 'not_found'],
});
