import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  done,
  exportFields,
  file,
  id,
  line,
  named,
  pageOf,
  text,
  version,
} from '#common/platform/api/fields.ts';
import { BLOCK_SEXES } from '../kinds.ts';
import { MAX_BEDS, MAX_LABEL_LENGTH, MAX_ROOMS_AT_ONCE } from '../limits.ts';

const label = line(MAX_LABEL_LENGTH);
const usedBy = z.array(z.string()).describe('The names of the events that use it');

const centerFields = z.object({ name: label, address: text(200), phone: text(40), currency });
export type CenterFields = z.output<typeof centerFields>;
const center = centerFields.extend({
  _id: id,
  block_count: z.int(),
  room_count: z.int(),
  bed_count: z.int(),
  used_by: usedBy,
  version,
});
export type Center = z.output<typeof center>;

const blockFields = z.object({ name: label, sex: z.enum(BLOCK_SEXES) });
export type BlockFields = z.output<typeof blockFields>;
const block = blockFields.extend({
  _id: id,
  center: named,
  room_count: z.int(),
  bed_count: z.int(),
  used_by: usedBy,
  version,
});
export type Block = z.output<typeof block>;

const roomFields = z.object({
  name: label,
  type: label.describe('Members choose by this and the price, such as Dormitory'),
  beds: z.int().min(1).max(MAX_BEDS),
  price_minor: z.int().min(0).describe('For one bed, for the whole of an event'),
});
export type RoomFields = z.output<typeof roomFields>;
const room = roomFields.extend({
  _id: id,
  currency,
  block: named.extend({ sex: blockFields.shape.sex }),
  center: named,
  used_by: usedBy,
  version,
});
export type Room = z.output<typeof room>;

const centerFilters = z.object({
  q: text(100).optional(),
  sort: z.enum(['name', '-name']).default('name'),
});
export type CenterFilters = z.output<typeof centerFilters>;
const blockFilters = centerFilters.extend({
  center_id: id.optional(),
  sex: blockFields.shape.sex.optional(),
});
export type BlockFilters = z.output<typeof blockFilters>;
const roomFilters = blockFilters.extend({
  block_id: id.optional(),
  sort: z.enum(['name', '-name', 'beds', '-beds', 'price', '-price']).default('name'),
});
export type RoomFilters = z.output<typeof roomFilters>;

const tag = 'Event centers';
const reading = {
  tag,
  method: 'GET',
  access: { grant: 'EventCenter:CanView', narrowed: true },
} as const;
const exporting = { ...reading, summary: 'The same list as CSV or Excel', response: file } as const;
const changing = { tag, access: { grant: 'EventCenter:CanUpdate', narrowed: true } } as const;
const params = z.object({ id });
const removing = {
  ...changing,
  method: 'DELETE',
  params,
  response: done,
  errors: ['not_found', 'in_use'],
} as const;

export const listCenters = defineCall({
  ...reading,
  path: 'admin/event-centers',
  summary: 'The places where events are held',
  query: cursorQuery.extend(centerFilters.shape),
  response: pageOf(center),
});
export const exportCenters = defineCall({
  ...exporting,
  path: 'admin/event-centers/export/all',
  query: centerFilters.extend(exportFields),
});
export const getCenter = defineCall({
  ...reading,
  path: 'admin/event-centers/:id',
  summary: 'One center',
  params,
  response: center,
  errors: ['not_found'],
});
export const addCenter = defineCall({
  tag,
  access: { grant: 'EventCenter:CanUpdate' },
  method: 'POST',
  path: 'admin/event-centers',
  summary: 'Add a center',
  body: z.object({
    name: label,
    address: text(200).default(''),
    phone: text(40).default(''),
    currency: currency.default('GHS'),
  }),
  response: center,
  errors: ['name_in_use'],
});
export const editCenter = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/event-centers/:id',
  summary: 'Change a center',
  params,
  body: centerFields.partial().extend({ version }),
  response: center,
  errors: ['not_found', 'name_in_use', 'center_currency', 'price_out_of_range', 'stale_edit'],
});
export const removeCenter = defineCall({
  ...removing,
  path: 'admin/event-centers/:id',
  summary: 'Remove a center that no event uses, with its blocks and rooms',
});

export const listBlocks = defineCall({
  ...reading,
  path: 'admin/event-blocks',
  summary: "The centers' blocks",
  query: cursorQuery.extend(blockFilters.shape),
  response: pageOf(block),
});
export const exportBlocks = defineCall({
  ...exporting,
  path: 'admin/event-blocks/export/all',
  query: blockFilters.extend(exportFields),
});
export const addBlock = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/event-blocks',
  summary: 'Add a block for men, women or anyone',
  body: blockFields.extend({ center_id: id }),
  response: block,
  errors: ['not_found', 'name_in_use'],
});
export const editBlock = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/event-blocks/:id',
  summary: 'Change a block',
  params,
  body: blockFields.partial().extend({ version }),
  response: block,
  errors: ['not_found', 'name_in_use', 'wrong_block', 'stale_edit'],
});
export const removeBlock = defineCall({
  ...removing,
  path: 'admin/event-blocks/:id',
  summary: 'Remove a block that no event uses, with its rooms',
});

export const listRooms = defineCall({
  ...reading,
  path: 'admin/event-accommodations',
  summary: "The blocks' rooms and dormitories",
  query: cursorQuery.extend(roomFilters.shape),
  response: pageOf(room),
});
export const exportRooms = defineCall({
  ...exporting,
  path: 'admin/event-accommodations/export/all',
  query: roomFilters.extend(exportFields),
});
export const addRooms = defineCall({
  ...changing,
  method: 'POST',
  path: 'admin/event-accommodations',
  summary: 'Add a room, or many that are alike, all or none',
  description:
    'With a `count`, the number at the end of `name` counts up. The answer is the first room.',
  body: roomFields.extend({
    block_id: id,
    count: z.int().min(1).max(MAX_ROOMS_AT_ONCE).default(1),
  }),
  response: room,
  errors: ['not_found', 'name_in_use', 'price_out_of_range'],
});
export const editRoom = defineCall({
  ...changing,
  method: 'PUT',
  path: 'admin/event-accommodations/:id',
  summary: 'Change a room. Those who have booked it keep their price',
  params,
  body: roomFields.partial().extend({ version }),
  response: room,
  errors: ['not_found', 'name_in_use', 'price_out_of_range', 'beds_below_booked', 'stale_edit'],
});
export const removeRoom = defineCall({
  ...removing,
  path: 'admin/event-accommodations/:id',
  summary: 'Remove a room that no event uses',
});
