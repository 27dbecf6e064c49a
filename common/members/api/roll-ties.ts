import * as z from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { churchGift } from '#common/giving/api/church-transactions.ts';
import { memberCall } from '#common/giving/api/member.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  dayRange,
  done,
  id,
  line,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';
import {
  changingOne,
  changingRoll,
  likenesses,
  ONE_ERRORS,
  params,
  readingRoll,
  rollMember,
} from './roll.ts';

// What a roll's members are tied to: accounts, gifts and groups.

const waitingAccount = z.object({
  _id: id,
  name: z.string(),
  phone: z.string().nullable().describe('Only if it is confirmed'),
  email: z.string().nullable().describe('Only if it is confirmed'),
  registered_at: z.iso.datetime(),
  suggestions: z.array(z.object({ member: rollMember, alike: likenesses })),
});
export type WaitingAccount = z.output<typeof waitingAccount>;

export const listWaitingAccounts = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/accounts',
  summary: 'Accounts that name this church as theirs and are not on its roll, with likely entries',
  query: cursorQuery.extend({
    ...atChurch.shape,
    q: text(100).optional(),
    dismissed: z.stringbool().default(false),
  }),
  response: pageOf(waitingAccount),
  errors: ['church_not_found'],
});

const withOwnGifts = z
  .boolean()
  .default(false)
  .describe("Attach the account's earlier gifts to this church, but for anonymous ones");

export const linkAccount = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/accounts/:id/link',
  summary: "Confirm that an account is a member's, who then sees their gifts to this church",
  body: atChurch.extend({
    member_id: id
      .optional()
      .describe('Else they are added to the roll. With it, `Giver:CanView` is needed too'),
    with_gifts: withOwnGifts,
  }),
  errors: ['church_not_found', 'not_found', ...ONE_ERRORS, 'already_linked', 'own_account'],
});

const ownLink = z.object({
  state: z.enum(['linked', 'can_link', 'waits_for_staff', 'no_church']),
  name: z.string().optional().describe('As the roll has it, once linked'),
  member_number: z.string().nullish(),
});
export type OwnLink = z.output<typeof ownLink>;

export const getOwnLink = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/roll-link',
  summary: "Whether one's account is linked to the roll of its church, or can link itself",
  response: ownLink,
});

export const linkOwnAccount = defineCall({
  ...memberCall,
  method: 'POST',
  path: 'member/roll-link',
  summary: 'Link oneself to the one entry that has a phone or email which one has confirmed',
  body: z.object({
    fact: line(60).describe('Its member number or birth date'),
    with_gifts: withOwnGifts,
  }),
  response: ownLink,
  errors: ['wrong_fact', 'link_needs_staff'],
});

export const dismissAccount = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/accounts/:id/dismiss',
  summary: "Say that an account is not a member's. It can still be linked later",
  body: atChurch,
  response: done,
  errors: ['church_not_found', 'not_found', 'already_linked'],
});

export const unlinkAccount = defineCall({
  ...changingOne,
  method: 'DELETE',
  path: 'church/roll/:id/account',
  summary: 'Undo a link. The account goes on seeing the gifts that it made, and no others',
  query: z.object({
    with_gifts: z.stringbool().default(false).describe('Detach the gifts that the account made'),
  }),
  errors: [...ONE_ERRORS, 'not_linked'],
});

const giftSearch = cursorQuery.extend({ ...dayRange, q: text(100).optional() });
const memberGift = churchGift.extend({
  attached: z.boolean().describe('It can be detached: it is no envelope that counters signed for'),
});
export type MemberGift = z.output<typeof memberGift>;

export const listMemberGifts = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/:id/gifts',
  summary: 'What a member gave to this church, but for anonymous gifts. Needs `Giver:CanView` too',
  params,
  query: giftSearch,
  response: pageOf(memberGift),
  errors: ['member_not_found'],
});

export const listGuestGifts = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/guest-gifts',
  summary: "Gifts that are no member's, and can be attached to one. Needs `Giver:CanView` too",
  query: giftSearch.extend(atChurch.shape),
  response: pageOf(churchGift),
  errors: ['church_not_found'],
});

const oneGift = {
  ...changingRoll,
  path: 'church/roll/:id/gifts/:gift_id',
  params: z.object({ id, gift_id: id }),
  response: done,
} as const;

export const attachGift = defineCall({
  ...oneGift,
  method: 'PUT',
  summary: "Make a guest's gift this member's. Needs `Giver:CanView` too",
  errors: ['member_not_found', 'gift_not_found', 'gift_not_attachable'],
});

export const detachGift = defineCall({
  ...oneGift,
  method: 'DELETE',
  summary: "Make a gift no member's again",
  errors: ['member_not_found', 'gift_not_found', 'gift_not_attached'],
});

const oneGroup = {
  ...changingRoll,
  path: 'church/roll/groups/:id',
  params,
  response: done,
} as const;

export const renameRollGroup = defineCall({
  ...oneGroup,
  method: 'PUT',
  summary: "Rename one of the church's groups",
  body: z.object({ name: line(MAX_NAME_LENGTH) }),
  errors: ['not_found', 'group_name_taken'],
});

export const removeRollGroup = defineCall({
  ...oneGroup,
  method: 'DELETE',
  summary: "Remove one of the church's groups. Its members stay on the roll",
  errors: ['not_found'],
});
