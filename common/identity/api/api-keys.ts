import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { cursorQuery, day, done, id, line, pageOf, text } from '#common/platform/api/fields.ts';
import { KEY_SCOPES } from '../access/api-keys.ts';
import { namedChurch } from './user.ts';

const status = z.enum(['active', 'suspended', 'rights_lost', 'expired', 'revoked']);

const apiKey = z.object({
  _id: id,
  name: z.string(),
  ends_with: z.string().describe("The token's last four characters"),
  scopes: z.array(z.enum(KEY_SCOPES)),
  church: namedChurch.nullable().describe('It reads this church and those under it. Null for all'),
  status: status.describe(
    "`suspended` while its maker's account is not active, and `rights_lost` while they may read none of its scopes",
  ),
  lost_scopes: z.array(z.enum(KEY_SCOPES)).describe('Those that its maker may not read now'),
  created_by: z.string().describe('A name'),
  created_at: z.iso.datetime(),
  expires_on: day.nullable(),
  last_used_at: z.iso.datetime().nullable().describe('To the minute'),
});
export type ApiKey = z.output<typeof apiKey>;

const tag = 'API keys';
const one = {
  tag,
  path: 'admin/api-keys/:id',
  params: z.object({ id }),
  errors: ['not_found'],
} as const;

export const listApiKeys = defineCall({
  tag,
  method: 'GET',
  path: 'admin/api-keys',
  access: { grant: 'ApiKey:CanView' },
  summary: 'The API keys, without their tokens',
  query: cursorQuery.extend({
    q: text(100).optional(),
    status: status.optional(),
    sort: z.enum(['name', '-name', 'date', '-date']).default('-date'),
  }),
  response: pageOf(apiKey),
});

export const getApiKey = defineCall({
  ...one,
  method: 'GET',
  access: { grant: 'ApiKey:CanView' },
  summary: 'One API key, without its token',
  response: apiKey,
});

export const addApiKey = defineCall({
  tag,
  method: 'POST',
  path: 'admin/api-keys',
  access: { grant: 'ApiKey:CanCreate' },
  summary: 'Make a read-only key. Its token is in this answer, and is never shown again',
  body: z.object({
    name: line(60),
    scopes: z
      .array(z.enum(KEY_SCOPES))
      .max(20)
      .refine(
        (scopes) => scopes.some((scope) => scope !== 'givers'),
        'Must name some data to read',
      ),
    church_id: id.optional(),
    expires_on: day.optional().describe('Its last day, in UTC'),
  }),
  response: apiKey.extend({ token: z.string() }),
  errors: ['beyond_own_rights', 'church_not_found', 'expiry_in_past'],
});

export const revokeApiKey = defineCall({
  ...one,
  method: 'DELETE',
  access: { grant: 'ApiKey:CanDelete' },
  summary: 'Revoke a key for good, from its next request. It stays in the list',
  response: done,
});
