import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { done, id, pageOf, pageQuery } from '#common/platform/api/fields.ts';
import { CHURCH_GATES } from '../access/gates.ts';

const own = { access: 'signed_in', tag: 'Account', passes: CHURCH_GATES } as const;

const device = z.object({
  _id: id,
  browser: z.string().nullable(),
  system: z.string().nullable(),
  address: z.string(),
  created_at: z.iso.datetime(),
  last_seen_at: z.iso.datetime(),
  current: z.boolean(),
  locked: z.boolean().describe('It has proved only the SIM, and is shown nothing'),
  signed_out: z.boolean().describe('It can only deliver what was tapped on it before'),
});
export type Device = z.output<typeof device>;

export const listSessions = defineCall({
  ...own,
  method: 'GET',
  path: 'auth/sessions',
  summary: 'The devices that are signed in',
  query: pageQuery,
  response: pageOf(device),
});

export const endSession = defineCall({
  ...own,
  method: 'DELETE',
  path: 'auth/sessions/:id',
  summary: 'Sign a device out',
  params: z.object({ id }),
  response: done,
  errors: ['not_found'],
});
