import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  exportFields,
  file,
  flag,
  id,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';

const churchMember = z.object({
  _id: id.describe("The person's"),
  account_id: id.nullable().describe('Null for someone who is only on the roll'),
  name: z.string(),
  phone: z.string().nullable(),
  email: z.string().nullable(),
  member_number: z.string().nullable(),
  church_id: id,
  church_name: z.string(),
  since: z.iso.datetime(),
});
export type ChurchMember = z.output<typeof churchMember>;

const memberFilters = z.object({
  church_id: id.optional().describe('This church, and all that lie under it'),
  q: text(100).optional().describe('Words of a name, part of a phone number, or a member number'),
  has_account: flag.optional(),
  sort: z.enum(['since', '-since', 'name', '-name']).default('-since'),
});
export type MemberFilters = z.output<typeof memberFilters>;

const readingMembers = {
  tag: 'Administration',
  method: 'GET',
  access: { grant: 'User:CanView' },
  errors: ['church_not_found'],
} as const;

export const listChurchMembers = defineCall({
  ...readingMembers,
  path: 'admin/churches/members',
  summary: "Those who are on a church's roll, or whose account names it as their church",
  query: cursorQuery.extend(memberFilters.shape),
  response: pageOf(churchMember),
});

export const exportChurchMembers = defineCall({
  ...readingMembers,
  path: 'admin/churches/members/export/all',
  summary: 'Members as CSV or Excel',
  query: memberFilters.extend(exportFields),
  response: file,
});
