import { z } from 'zod';
import { paymentKind } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { currency, done, exportFields, file, id } from '#common/platform/api/fields.ts';
import { titheMonths } from './giving.ts';
import { memberCall } from './member.ts';

const church = z.object({ _id: id, name: z.string() });

const tithePart = z.object({
  gift_id: id.describe("The gift's `_id`"),
  gift_day: z.iso.date(),
  church,
  method: paymentKind,
  months: titheMonths,
  amount_minor: z.int().describe("This month's part of it"),
  tithe_minor: z.int().describe("The gift's whole tithe, after refunds"),
});
export type TithePart = z.output<typeof tithePart>;

const titheCard = z.object({
  year: z.int(),
  currency,
  total_minor: z.int(),
  churches: z.array(church).describe('Those that received it'),
  months: z
    .array(z.object({ month: z.string(), amount_minor: z.int(), parts: z.array(tithePart) }))
    .describe('January to December'),
});
export type TitheCard = z.output<typeof titheCard>;

const cards = z.object({
  data: z.array(titheCard).describe('One for each year and currency with a tithe, latest first'),
  total: z.int(),
});
const printing = z.object({
  year: z.coerce.number<number>().int().min(1900).max(2999),
  language: exportFields.language,
});
const newMonths = z.object({
  tithe_months: titheMonths.describe('With none, it is for the month in which it was given'),
});
const MONTH_ERRORS = ['gift_not_found', 'not_a_tithe', 'month_out_of_range'] as const;

export const listOwnTitheCards = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/tithe-cards',
  summary: "One's own tithes, by the months that they are for",
  response: cards,
});

export const downloadOwnTitheCard = defineCall({
  ...memberCall,
  method: 'GET',
  path: 'member/tithe-cards/download',
  summary: "One's own tithe card of a year as a PDF, with a page for each currency",
  query: printing,
  response: file,
  errors: ['no_tithes'],
});

export const setOwnTitheMonths = defineCall({
  ...memberCall,
  method: 'PUT',
  path: 'member/transactions/:id/tithe-months',
  summary: 'Say which months a paid tithe is for, if this account made or claimed it',
  params: z.object({ id }),
  body: newMonths,
  response: done,
  errors: MONTH_ERRORS,
});

const ofMember = {
  tag: 'Roll',
  access: { grant: 'Giver:CanView', narrowed: true },
  params: z.object({ id }),
} as const;

export const listMemberTitheCards = defineCall({
  ...ofMember,
  method: 'GET',
  path: 'church/roll/:id/tithe-cards',
  summary:
    "A member's tithes to this church, by the months that they are for. Needs `Roll:CanView`",
  response: cards,
  errors: ['member_not_found'],
});

export const downloadMemberTitheCard = defineCall({
  ...ofMember,
  method: 'GET',
  path: 'church/roll/:id/tithe-cards/download',
  summary: "A member's tithe card of a year, as a PDF. Needs `Roll:CanView`",
  query: printing,
  response: file,
  errors: ['member_not_found', 'no_tithes'],
});

export const setMemberTitheMonths = defineCall({
  ...ofMember,
  method: 'PUT',
  path: 'church/roll/:id/gifts/:gift_id/tithe-months',
  summary: "Say which months a member's tithe is for. Needs `Roll:CanUpdate`",
  params: z.object({ id, gift_id: id }),
  body: newMonths,
  response: done,
  errors: ['member_not_found', ...MONTH_ERRORS],
});
