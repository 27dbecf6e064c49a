import { z } from 'zod';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { done, id, line, pageOf, pageQuery, text, version } from '#common/platform/api/fields.ts';
import { CHURCH_USES } from '../churches.ts';
import { churchDetails, DETAIL_ERRORS } from './admin-churches.ts';
import { churchLevel, churchName } from './church-fields.ts';

const mapNode = churchName.extend({
  status: z.enum(['approved', 'unclaimed']),
  town: z.string().nullable(),
  parent_id: id.nullable(),
  parent_name: z.string().nullable(),
  child_count: z.int(),
  version,
});
export type MapNode = z.output<typeof mapNode>;

const mapEntry = mapNode.extend({
  ancestors: z.array(churchName).describe('From the top down'),
  uses: z
    .array(z.object({ what: z.enum(CHURCH_USES), count: z.int() }))
    .describe('What stops it from being removed, counted up to 10,000'),
});
export type MapEntry = z.output<typeof mapEntry>;

const tag = 'Church map';
const one = {
  tag,
  path: 'admin/church-map/:id',
  params: z.object({ id }),
  response: mapEntry,
} as const;

export const listMapNodes = defineCall({
  tag,
  method: 'GET',
  path: 'admin/church-map',
  access: { grant: 'Church:CanView' },
  summary:
    'The churches right under `parent_id`, or at the top. With `q` or `level`, those anywhere that match',
  query: pageQuery.extend({
    parent_id: id.optional(),
    q: text(100).optional(),
    level: churchLevel.optional(),
  }),
  response: pageOf(mapNode),
});

export const getMapEntry = defineCall({
  ...one,
  method: 'GET',
  access: { grant: 'Church:CanView' },
  summary: 'A church with the line above it, and what uses it',
  errors: ['church_not_found'],
});

export const addMapEntry = defineCall({
  tag,
  method: 'POST',
  path: 'admin/church-map',
  access: { grant: 'Church:CanCreate' },
  summary: 'Add a place to the tree. It receives gifts once it is approved',
  description:
    "Without a code it gets one from its name. It takes its parent's currency and time zone, unless others are sent.",
  body: churchDetails.extend({
    name: line(MAX_NAME_LENGTH),
    level: churchLevel,
    parent_id: id.nullish(),
  }),
  response: mapEntry,
  errors: [...DETAIL_ERRORS, 'wrong_level'],
});

export const editMapEntry = defineCall({
  ...one,
  method: 'PUT',
  access: { grant: 'Church:CanUpdate' },
  summary: 'Rename or move a church. Moving also needs `Church:CanMove`',
  body: churchDetails.extend({ parent_id: id.optional(), version }),
  errors: [
    ...DETAIL_ERRORS,
    'church_live',
    'approval_in_progress',
    'wrong_level',
    'tree_cycle',
    'stale_edit',
  ],
});

export const removeMapEntry = defineCall({
  ...one,
  method: 'DELETE',
  access: { grant: 'Church:CanDelete' },
  summary: 'Remove a church that nothing uses',
  response: done,
  errors: ['church_not_found', 'in_use', 'approval_in_progress'],
});
