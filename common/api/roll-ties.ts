import * as z from 'zod';
import { MAX_NAME_LENGTH } from '../gifts.ts';
import { defineCall } from './call.ts';
import { atChurch } from './church-fields.ts';
import { churchGift } from './church-transactions.ts';
import { cursorQuery, dayRange, done, id, line, pageOf, text } from './fields.ts';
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

export const linkAccount = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/accounts/:id/link',
  summary: "Confirm that an account is a member's, who then sees all their gifts",
  body: atChurch.extend({ member_id: id.optional().describe('Else they are added to the roll') }),
  errors: ['church_not_found', 'not_found', ...ONE_ERRORS, 'already_linked'],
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
  summary: 'Undo a link. The account keeps the gifts that it made, and the member the rest',
  errors: [...ONE_ERRORS, 'not_linked'],
});

const giftSearch = cursorQuery.extend({ ...dayRange, q: text(100).optional() });
const memberGift = churchGift.extend({
  attached: z.boolean().describe('By staff, who can undo it'),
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
  summary: "Guests' gifts that can be attached to a member. Needs `Giver:CanView` too",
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
  summary: "Make an attached gift a guest's again",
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
