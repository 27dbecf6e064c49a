import * as z from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { memberCall } from '#common/giving/api/member.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  done,
  id,
  line,
  named,
  pageOf,
  pageQuery,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { ADULT_AGE, AGE_GROUPS } from '../households.ts';
import { changingRoll, params, readingRoll, rollMember } from './roll.ts';

const MAX_MEMBERS_CHANGED = 500;

const household = z.object({
  _id: id,
  name: z.string(),
  member_count: z.int(),
  member_names: z.array(z.string()).describe('The first few, eldest first'),
  has_joint_statement: z.boolean(),
});
export type Household = z.output<typeof household>;

const ageGroup = z
  .enum(AGE_GROUPS)
  .describe(`Adult from ${ADULT_AGE} by a birth date with a year, else as staff have said`);

const householdPage = z.object({
  _id: id,
  church_id: id,
  name: z.string(),
  members: z.array(
    rollMember.extend({
      age_group: ageGroup,
      joint_statement: z.boolean().describe('They have chosen it. It takes two adults who have'),
    }),
  ),
  version,
});
export type HouseholdPage = z.output<typeof householdPage>;

export const listHouseholds = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/households',
  summary: 'Households, by name',
  query: pageQuery.extend({
    ...atChurch.shape,
    q: text(100).optional().describe("Words of its name or of its members' names"),
    first_id: id.optional().describe('It comes before the others that are found'),
  }),
  response: pageOf(household),
  errors: ['church_not_found'],
});

export const getHouseholdPage = defineCall({
  ...readingRoll,
  method: 'GET',
  path: 'church/roll/households/:id',
  summary: 'A household with its members, eldest first',
  params,
  response: householdPage,
  errors: ['household_not_found'],
});

export const editHousehold = defineCall({
  ...changingRoll,
  method: 'PUT',
  path: 'church/roll/households/:id',
  summary: 'Rename a household, or say who is an adult and who has chosen a joint statement',
  description: 'What is not sent stays. A member is moved in or out by changing their entry.',
  params,
  body: z.object({
    version,
    name: line(MAX_NAME_LENGTH).optional(),
    members: z
      .array(
        z.object({
          _id: id,
          is_adult: z.boolean().nullish().describe('A birth date with a year outweighs it'),
          joint_statement: z.boolean().optional(),
        }),
      )
      .max(MAX_MEMBERS_CHANGED)
      .default([]),
  }),
  response: householdPage,
  errors: ['household_not_found', 'member_not_found', 'joint_needs_adult', 'stale_edit'],
});

export const renameHousehold = defineCall({
  ...changingRoll,
  method: 'PUT',
  path: 'church/roll/households',
  summary: 'Rename the one household of a name',
  body: atChurch.extend({ household: line(MAX_NAME_LENGTH), name: line(MAX_NAME_LENGTH) }),
  response: done,
  errors: ['church_not_found', 'not_found', 'household_ambiguous', 'household_name_taken'],
});

const ownHousehold = z.object({
  _id: id,
  name: z.string(),
  church: named,
  age_group: ageGroup,
  joint_statement: z.boolean().describe('Their own choice'),
  can_join: z.boolean().describe('Else only staff can put them on the joint statement'),
  adults: z
    .array(named.extend({ joint_statement: z.boolean() }))
    .describe('Those whom they share it with, or may come to'),
  give_for: z
    .array(named)
    .describe('The others who live in it, by name alone, for `others` of a gift to its church'),
});
export type OwnHousehold = z.output<typeof ownHousehold>;

export const listOwnHouseholds = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/households',
  summary: "The household of each roll entry that the caller's account is linked to",
  query: pageQuery,
  response: pageOf(ownHousehold),
});

export const chooseJointStatement = defineCall({
  ...memberCall,
  method: 'PUT',
  path: 'member/households/:id',
  summary: "Give or withdraw one's own choice of a joint statement",
  params,
  body: z.object({ joint_statement: z.boolean() }),
  response: done,
  errors: ['not_found', 'joint_needs_office'],
});
