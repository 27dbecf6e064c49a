import * as z from 'zod';
import { atChurch, clearable } from '#common/churches/api/church-fields.ts';
import { SEXES } from '#common/events/kinds.ts';
import { MAX_MEMBER_NUMBER_LENGTH, MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  done,
  exportFields,
  file,
  id,
  line,
  named,
  pageOf,
  pageQuery,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';
import { LIKENESSES, MAX_GROUPS_EACH, ROLL_STATUSES, TAKE_BACK_DAYS } from '../roll.ts';

const member = {
  name: line(MAX_NAME_LENGTH),
  member_number: clearable(MAX_MEMBER_NUMBER_LENGTH),
  phone: clearable(40).describe("Any number, as it is dialled in the church's country"),
  other_phone: clearable(40),
  email: clearable(MAX_EMAIL_LENGTH),
  sex: z.enum(SEXES).nullish(),
  born_on: z
    .string()
    .regex(/^(?:\d{4}|-)-\d\d-\d\d$/u, 'Must be YYYY-MM-DD, or --MM-DD')
    .nullish()
    .describe('`--MM-DD` if the year is not known'),
  household: clearable(MAX_NAME_LENGTH).describe(
    'The one household of this name, which is added if there is none',
  ),
  household_id: id.nullish().describe('If it changes, it outweighs `household`'),
  new_household: z
    .boolean()
    .optional()
    .describe('Start a household named `household`, even if another has that name'),
  groups: z
    .array(line(MAX_NAME_LENGTH))
    .max(MAX_GROUPS_EACH)
    .optional()
    .describe("The church's groups, by name. One that it lacks is added"),
  status: z.enum(ROLL_STATUSES).optional(),
};
export type MemberFields = z.output<z.ZodObject<typeof member>>;

const shownDetails = z.object({
  _id: id,
  name: z.string(),
  member_number: z.string().nullable(),
  phone: z.string().nullable(),
  other_phone: z.string().nullable(),
  email: z.string().nullable(),
  sex: z.enum(SEXES).nullable(),
  born_on: z.string().nullable(),
  household: z.string().nullable(),
  source_id: z.string().nullable().describe('The id that another product gave them'),
});
export type MemberDetails = z.output<typeof shownDetails>;

export const rollMember = shownDetails.extend({
  church_id: id,
  person_id: id,
  household_id: id.nullable(),
  status: z.enum(ROLL_STATUSES),
  groups: z.array(z.string()),
  has_account: z.boolean(),
  transferred_to: named.nullable().describe('While it is set, the entry cannot be changed'),
  version,
});
export type RollMember = z.output<typeof rollMember>;

const memberPage = rollMember.extend({
  housemates: z.array(named),
  has_joint_statement: z
    .boolean()
    .describe('They share a statement with adults of their household'),
  merged: z
    .array(shownDetails.extend({ can_undo: z.boolean() }))
    .describe('The records that were merged into this one, as they were'),
  transferred_from: named.nullable(),
  can_take_back: z.boolean(),
});
export type RollMemberPage = z.output<typeof memberPage>;

export const readingRoll = {
  tag: 'Roll',
  access: { grant: 'Roll:CanView', narrowed: true },
} as const;
export const changingRoll = {
  tag: 'Roll',
  access: { grant: 'Roll:CanUpdate', narrowed: true },
} as const;
export const params = z.object({ id });
export const changingOne = { ...changingRoll, params, response: memberPage } as const;
const FIELD_ERRORS = [
  'member_number_taken',
  'invalid_phone',
  'invalid_email',
  'invalid_birth_date',
  'household_ambiguous',
  'not_found',
] as const;
export const ONE_ERRORS = ['member_not_found', 'member_transferred'] as const;

const rollFilters = atChurch.extend({
  q: text(100).optional().describe('A name, household, member number, phone or email'),
  status: z.enum(ROLL_STATUSES).optional(),
  sex: z.enum(SEXES).optional(),
  group_id: id.optional(),
  household: text(MAX_NAME_LENGTH).optional(),
  household_id: id.optional(),
  has_account: z.stringbool().optional(),
  birth_month: z.coerce.number<number>().int().min(1).max(12).optional(),
  sort: z.enum(['name', '-name', 'number', '-number', 'date', '-date']).default('name'),
});
export type RollFilters = z.output<typeof rollFilters>;

export const listRoll = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll',
  summary: "A church's own roll, without those of the churches under it",
  query: rollFilters.extend(cursorQuery.shape),
  response: pageOf(rollMember),
  errors: ['church_not_found'],
});

export const exportRoll = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/export/all',
  summary: 'The roll as CSV or Excel, in a form that can be imported again',
  query: rollFilters.extend(exportFields),
  response: file,
  errors: ['church_not_found'],
});

const rollSummary = z.object({
  active: z.int(),
  accounts_waiting: z.int(),
  next_number: z.string(),
  groups: z.array(named.extend({ member_count: z.int() })),
});
export type RollSummary = z.output<typeof rollSummary>;

export const getRollSummary = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/summary',
  summary:
    "The roll's size, its groups, its next free number, and how many accounts wait for a link",
  query: atChurch,
  response: rollSummary,
  errors: ['church_not_found'],
});

export const getRollMember = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/:id',
  summary: 'One member, with their household and the records merged into theirs',
  params,
  response: memberPage,
  errors: ['member_not_found'],
});

export const addRollMember = defineCall({
  ...changingRoll,
  method: 'POST',
  path: 'church/roll',
  summary: 'Add a member',
  body: atChurch.extend({
    ...member,
    _id: id.optional().describe('Choose one, and the call is safe to repeat'),
  }),
  response: memberPage,
  errors: ['church_not_found', 'member_not_found', 'id_conflict', ...FIELD_ERRORS],
});

export const editRollMember = defineCall({
  ...changingOne,
  method: 'PUT',
  path: 'church/roll/:id',
  summary: 'Change the fields that are sent',
  body: z.object(member).partial().extend({ version }),
  errors: [...ONE_ERRORS, ...FIELD_ERRORS, 'stale_edit'],
});

export const removeRollMember = defineCall({
  ...changingOne,
  method: 'DELETE',
  path: 'church/roll/:id',
  summary: 'Remove someone who was added by mistake',
  response: done,
  errors: [...ONE_ERRORS, 'member_has_history'],
});

export const mergeRollMembers = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/:id/merge',
  summary: 'Merge another member into this one, with their gifts, groups and account',
  description:
    "This one's details stay, and its blanks are filled. The other's are kept in `merged`.",
  body: z.object({ other_id: id }),
  errors: [...ONE_ERRORS, 'same_member', 'both_have_accounts', 'own_account'],
});

export const undoRollMerge = defineCall({
  ...changingOne,
  method: 'DELETE',
  path: 'church/roll/:id/merge/:other_id',
  summary: 'Take a merged record out again, with the gifts, groups and account that it brought',
  params: z.object({ id, other_id: id }),
  errors: [...ONE_ERRORS, 'cannot_undo_merge', 'member_number_taken'],
});

export const transferRollMember = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/:id/transfer',
  summary:
    "Move a member to another assembly's roll. Each church goes on seeing what was given to it",
  body: z.object({ to_church_id: id, with_household: z.boolean().default(false) }),
  errors: [...ONE_ERRORS, 'church_not_found', 'not_a_destination', 'member_deceased'],
});

export const takeBackTransfer = defineCall({
  ...changingOne,
  method: 'DELETE',
  path: 'church/roll/:id/transfer',
  summary: `Take a transfer back, within ${TAKE_BACK_DAYS} days`,
  errors: ['member_not_found', 'cannot_take_back'],
});

export const likenesses = z.array(z.enum(LIKENESSES));
const likelyPair = z.object({
  _id: z.string(),
  one: rollMember,
  other: rollMember,
  alike: likenesses,
});
export type LikelyPair = z.output<typeof likelyPair>;

export const listDuplicates = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/duplicates',
  summary: 'Pairs that may be one person, the likeliest first',
  query: pageQuery.extend(atChurch.shape),
  response: pageOf(likelyPair),
  errors: ['church_not_found'],
});

export const dismissDuplicate = defineCall({
  ...changingOne,
  method: 'POST',
  path: 'church/roll/:id/distinct',
  summary: 'Say that two members are different people',
  body: z.object({ other_id: id }),
  response: done,
  errors: [...ONE_ERRORS, 'same_member'],
});
