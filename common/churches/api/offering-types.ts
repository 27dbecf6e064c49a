import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import { id, listQuery, names, pageOf } from '#common/platform/api/fields.ts';

export const isTithe = z.boolean().describe("What is given to it shows on members' tithe cards");

export const offeringType = z.object({
  _id: id,
  name: z.string().describe('In the language of the Accept-Language header'),
  names,
  is_tithe: isTithe,
});
export type OfferingType = z.output<typeof offeringType>;

export const listOfferingTypes = defineCall({
  method: 'GET',
  path: 'offering-types',
  access: 'anyone',
  tag: 'Churches',
  summary: 'The offering types that a church accepts, in the order of the give form',
  description: 'Without `church_id`, the types that every church accepts.',
  query: listQuery.extend({ church_id: id.optional() }),
  response: pageOf(offeringType),
  errors: ['church_not_found'],
});
