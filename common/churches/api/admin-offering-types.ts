import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  done,
  flag,
  id,
  names,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { churchName } from './church-fields.ts';
import { typedNames } from './church-profile.ts';
import { isTithe } from './offering-types.ts';

const MAX_PLACES = 200;

const adminType = z.object({
  _id: id,
  name: z.string().describe('In the language of the Accept-Language header'),
  names,
  is_tithe: isTithe,
  every_church: z.boolean(),
  churches: z.array(churchName.extend({ and_under: z.boolean() })),
  owner: churchName.nullable().describe('The church that made it for itself'),
  archived: z.boolean(),
  version,
});
export type AdminOfferingType = z.output<typeof adminType>;

const typeFields = z.object({
  names: typedNames,
  is_tithe: isTithe,
  churches: z
    .array(
      z.object({
        church_id: id,
        and_under: z
          .boolean()
          .default(false)
          .describe('Also every church that lies under it, now or later'),
      }),
    )
    .max(MAX_PLACES)
    .describe('The churches that take it. With none, every church does'),
});

const typeChanges = typeFields.extend({ archived: z.boolean() }).partial().extend({ version });
export type TypeChanges = z.output<typeof typeChanges>;

const typeFilters = z.object({
  q: text(100).optional().describe('Words of its names, or of the church that made it'),
  made_by: z.enum(['admins', 'churches']).optional(),
  archived: flag.optional(),
  church_id: id
    .optional()
    .describe('Those that this church takes, or would if they were not archived'),
});
export type TypeFilters = z.output<typeof typeFilters>;

const tag = 'Offering types';
const reading = { tag, method: 'GET', access: { grant: 'OfferingType:CanView' } } as const;
const changing = { tag, access: { grant: 'OfferingType:CanUpdate' } } as const;
const params = z.object({ id });

export const listAdminTypes = defineCall({
  ...reading,
  path: 'admin/offering-types',
  summary: 'Offering types in the order of the give form, and then the archived ones',
  query: cursorQuery.extend(typeFilters.shape),
  response: pageOf(adminType),
});

export const getAdminType = defineCall({
  ...reading,
  path: 'admin/offering-types/:id',
  summary: 'An offering type, with what uses it',
  params,
  response: adminType.extend({ gift_count: z.int(), recurring_count: z.int() }),
  errors: ['not_found'],
});

export const addAdminType = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/offering-types',
  summary: 'Add an offering type at the end of the give form',
  body: typeFields.partial({ churches: true, is_tithe: true }),
  response: adminType,
  errors: ['name_taken', 'church_not_found'],
});

export const editAdminType = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/offering-types/:id',
  summary:
    'Rename, archive or restore it, or change who takes it. Only the fields that are sent change',
  params,
  body: typeChanges,
  response: adminType,
  errors: ['not_found', 'name_taken', 'church_not_found', 'stale_edit', 'last_type', 'own_type'],
});

export const moveAdminType = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/offering-types/:id/move',
  summary: 'Move it one place among the types in use that admins made. At either end, it stays',
  params,
  body: z.object({ direction: z.enum(['up', 'down']) }),
  response: z.object({ place: z.int().describe('From 1'), of: z.int() }),
  errors: ['not_found'],
});

export const removeAdminType = defineCall({
  ...changing,
  method: 'DELETE',
  path: 'admin/offering-types/:id',
  summary: 'Remove a type that nothing has used. One that is in use can be archived',
  params,
  response: done,
  errors: ['not_found', 'in_use', 'last_type'],
});
