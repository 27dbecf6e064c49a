import { z } from 'zod';
import { MAX_GROUP_DESCRIPTION_LENGTH, MAX_GROUP_NAME_LENGTH } from '#common/messaging/outreach.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  done,
  exportFields,
  file,
  id,
  line,
  listQuery,
  named,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';

const group = named.extend({
  description: z.string(),
  church: named.nullable(),
  member_count: z.int(),
  created_at: z.iso.datetime(),
  version,
});
export type Group = z.output<typeof group>;

const person = named.extend({
  account_id: id.nullable(),
  church_name: z.string().nullable(),
  phone: z.string().nullable().describe('Masked but for its last four digits'),
});
export type GroupPerson = z.output<typeof person>;

const groupFields = z.object({
  name: line(MAX_GROUP_NAME_LENGTH),
  description: text(MAX_GROUP_DESCRIPTION_LENGTH).default(''),
  church_id: id.nullable().default(null),
});
export type GroupFields = z.output<typeof groupFields>;

const groupFilters = z.object({
  q: text(100).optional(),
  church_id: id.optional(),
  sort: z.enum(['name', '-name', 'created_at', '-created_at']).default('name'),
});
export type GroupFilters = z.output<typeof groupFilters>;

const personFilters = z.object({
  q: text(100).optional().describe('Words of a name or an address, or part of a number'),
  sort: z.enum(['name', '-name']).default('name'),
});
export type PersonFilters = z.output<typeof personFilters>;

const tag = 'Groups';
const reading = { tag, method: 'GET', access: { grant: 'Group:CanView' } } as const;
const changing = { tag, access: { grant: 'Group:CanUpdate' } } as const;
const one = { params: z.object({ id }), errors: ['not_found'] } as const;

export const listPublicGroups = defineCall({
  ...reading,
  access: 'anyone',
  path: 'client-groups',
  summary: 'The names of the groups',
  query: listQuery,
  response: pageOf(named),
});

export const listGroups = defineCall({
  ...reading,
  access: { grant: 'Group:CanView', narrowed: true },
  path: 'admin/client-groups',
  summary: 'Named groups of people',
  query: cursorQuery.extend(groupFilters.shape),
  response: pageOf(group),
});

export const getGroup = defineCall({
  ...reading,
  ...one,
  path: 'admin/client-groups/:id',
  summary: 'One group',
  response: group,
});

export const addGroup = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/client-groups',
  summary: 'Add a group. Its name is public',
  body: groupFields,
  response: group,
  errors: ['church_not_found', 'group_name_taken'],
});

export const editGroup = defineCall({
  ...changing,
  ...one,
  method: 'PUT',
  path: 'admin/client-groups/:id',
  summary: "Change a group's name, description or church",
  body: z.object({
    name: groupFields.shape.name.optional(),
    description: text(MAX_GROUP_DESCRIPTION_LENGTH).optional(),
    church_id: id.nullish(),
    version,
  }),
  response: group,
  errors: ['not_found', 'church_not_found', 'group_name_taken', 'stale_edit'],
});

export const removeGroup = defineCall({
  ...changing,
  ...one,
  method: 'DELETE',
  path: 'admin/client-groups/:id',
  summary: 'Remove a group. Its people stay, and messages sent to it keep its name',
  response: done,
});

export const listGroupMembers = defineCall({
  ...reading,
  ...one,
  path: 'admin/client-groups/:id/members',
  summary: 'The people in a group',
  query: cursorQuery.extend(personFilters.shape),
  response: pageOf(person),
});

export const exportGroupMembers = defineCall({
  ...reading,
  ...one,
  path: 'admin/client-groups/:id/members/export/all',
  summary: 'The people in a group as CSV or Excel',
  query: personFilters.extend(exportFields),
  response: file,
});

export const listGroupCandidates = defineCall({
  ...changing,
  ...one,
  method: 'GET',
  path: 'admin/client-groups/:id/candidates',
  summary: 'People who are not in a group yet, with or without an account',
  description: "A church's group offers the people of that church and of all under it.",
  query: cursorQuery.extend(personFilters.shape),
  response: pageOf(person),
});

export const addGroupMembers = defineCall({
  ...changing,
  ...one,
  method: 'POST',
  path: 'admin/client-groups/:id/members',
  summary: 'Add people to a group, all or none. Anyone who is already in it stays in it once',
  body: z.object({ person_ids: z.array(id).min(1).max(MAX_PAGE_SIZE) }),
  response: group,
});

export const removeGroupMember = defineCall({
  ...changing,
  ...one,
  method: 'DELETE',
  path: 'admin/client-groups/:id/members/:person_id',
  summary: 'Take a person out of a group',
  params: z.object({ id, person_id: id }),
  response: group,
});
