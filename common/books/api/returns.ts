import { z } from 'zod';
import { atChurch, churchName, typedReason } from '#common/churches/api/church-fields.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  amountMinor,
  currency,
  day,
  done,
  exportFields,
  file,
  id,
  pageOf,
  version,
} from '#common/platform/api/fields.ts';
import { FEE_BASES } from '../returns/shares.ts';
import {
  branch,
  givenBy,
  MAX_REMITTED_MINOR,
  month,
  period,
  readsReturns,
  returnFigures,
  returnStatus,
  shares,
  typeAmountsOnce,
  writesReturns,
} from './return-fields.ts';

const listedReturn = period.extend({
  status: returnStatus,
  currency,
  giving_minor: z.int(),
  due_minor: z.int().nullable().describe('To the levels above, once it is signed'),
  on_paper: z.boolean(),
});
export type ListedReturn = z.output<typeof listedReturn>;

export const listReturns = defineCall({
  ...readsReturns,
  path: 'church/returns',
  summary: "An assembly's returns, signed or not",
  query: atChurch,
  response: pageOf(listedReturn),
  errors: ['church_not_found', 'not_an_assembly'],
});

const act = z.object({ by: z.string(), at: z.iso.datetime() });

const typeRow = returnFigures.extend({
  offering_type_id: id
    .nullable()
    .describe(
      "Null for a covered fee that was refunded by itself and, above a district, for churches' own types",
    ),
  name: z.string(),
});
export type TypeRow = z.output<typeof typeRow>;

const paperWeek = z.object({
  _id: id,
  sunday: z.iso.date(),
  total_minor: z.int(),
  entered_by: z.string(),
  reversal_reason: z.string().nullable(),
});
export type PaperWeek = z.output<typeof paperWeek>;

const monthlyReturn = period.extend({
  church: churchName,
  status: returnStatus,
  currency,
  fee_basis: z.enum(FEE_BASES),
  partial: z.boolean().describe('What the assembly received elsewhere in the tree is left out'),
  weeks: z.array(givenBy.extend({ from: z.iso.date(), to: z.iso.date() })),
  corrections: givenBy.describe('Late counts, refunds and reversals that belong to earlier months'),
  types: z.array(typeRow.extend({ shares })),
  total: returnFigures,
  dues: z.array(z.object({ receiver: churchName, amount_minor: z.int() })),
  paper_weeks: z.array(paperWeek),
  doubled_weeks: z
    .array(z.object({ from: day, to: day }))
    .describe('Weeks with both paper totals and a confirmed count, if either is in this return'),
  doubled_reason: z.string().nullable().describe('Why it was signed with such weeks'),
  unconfirmed_counts: z
    .int()
    .describe('Drafts, and counts with one signature, up to its last day. 0 once it is signed'),
  signed: act.nullable(),
  sent_back: act.extend({ reason: z.string() }).nullable().describe('The last time that it was'),
  waits_for: month.nullable().describe('An earlier return that must be signed first'),
  may: z.object({ sign: z.boolean(), send_back: z.boolean(), enter_paper: z.boolean() }),
  version,
});
export type MonthlyReturn = z.output<typeof monthlyReturn>;

const ofMonth = { params: z.object({ month }) } as const;
const NOT_THERE = ['church_not_found', 'not_an_assembly', 'return_not_found'] as const;

export const getReturn = defineCall({
  ...readsReturns,
  ...ofMonth,
  path: 'church/returns/:month',
  summary: "An assembly's return. Until it is signed, it follows the ledger",
  query: atChurch.extend({ language: exportFields.language }),
  response: monthlyReturn,
  errors: NOT_THERE,
});

export const downloadReturn = defineCall({
  ...getReturn,
  path: 'church/returns/:month/pdf',
  summary: 'The same as a PDF',
  response: file,
});

export const signReturn = defineCall({
  ...writesReturns,
  ...ofMonth,
  path: 'church/returns/:month/sign',
  summary: "Sign off a return, which closes the assembly's books through its last day",
  body: atChurch.extend({
    version: version.describe('That of the return as it was read. Other figures are not signed'),
    doubled_reason: typedReason
      .optional()
      .describe('Why the paper totals and the counts of its `doubled_weeks` are different money'),
  }),
  response: done,
  errors: [
    ...NOT_THERE,
    'assembly_signs',
    'month_not_ended',
    'earlier_return_open',
    'return_changed',
    'week_doubled',
  ],
});

export const sendReturnBack = defineCall({
  ...writesReturns,
  ...ofMonth,
  path: 'church/returns/:month/send-back',
  summary: "Send an assembly's latest signed return back, which opens its month again",
  body: atChurch.extend({ reason: typedReason }),
  response: done,
  errors: [...NOT_THERE, 'level_above_only', 'return_not_signed', 'later_return_signed'],
});

const standing = returnFigures.extend({
  expected_count: z.int().describe('The assemblies that owe a return for the month'),
  signed_count: z.int(),
  sent_back_count: z.int(),
  paper_count: z.int().describe('Signed returns that hold totals from a paper book'),
});
export type Standing = z.output<typeof standing>;

const overviewRow = standing.extend({ church: branch, reminded_at: z.iso.datetime().nullable() });
export type OverviewRow = z.output<typeof overviewRow>;

const overview = z.object({
  months: z.array(month).describe('All that have a rule and have begun, newest first'),
  period: period.extend({ ended: z.boolean() }).nullable().describe('Null while no rule has begun'),
  currencies: z.array(
    z.object({ currency, total: standing, rows: z.array(overviewRow), types: z.array(typeRow) }),
  ),
});
export type Overview = z.output<typeof overview>;
export type OverviewPeriod = NonNullable<Overview['period']>;

const overviewQuery = atChurch.extend({
  month: month.optional().describe('Else the latest that has closed'),
  language: exportFields.language,
});

export const getReturnsOverview = defineCall({
  ...readsReturns,
  path: 'church/returns/overview',
  summary:
    'Who has reported for a month, and the sums of their signed returns, by the churches right under one',
  query: overviewQuery,
  response: overview,
  errors: ['church_not_found', 'return_not_found'],
});

export const exportConsolidatedReturn = defineCall({
  ...readsReturns,
  path: 'church/returns/overview/export',
  summary:
    'One consolidated return: a PDF of the overview, or CSV or Excel with a row for each assembly',
  query: overviewQuery.extend({ format: z.enum(['pdf', 'csv', 'xlsx']).default('csv') }),
  response: file,
  errors: ['church_not_found', 'return_not_found'],
});

export const remindOfReturns = defineCall({
  ...writesReturns,
  ...ofMonth,
  path: 'church/returns/:month/remind',
  summary:
    'Remind the assemblies under a church that have not signed, each at most once in 24 hours',
  body: atChurch,
  response: z.object({
    reminded_count: z.int(),
    recent_count: z.int().describe('Left out, since they were reminded lately'),
    unstaffed_count: z.int().describe('Left out, since nobody there handles returns'),
  }),
  errors: ['church_not_found', 'return_not_found', 'level_above_only', 'month_not_ended'],
});

export const enterPaperWeek = defineCall({
  ...writesReturns,
  path: 'church/paper-weeks',
  summary: "Enter a week's totals for an assembly that keeps a paper book",
  body: z.object({
    church_id: id,
    week_id: id.describe('Made by the caller, so that a repeat is stored once'),
    sunday: day,
    lines: z
      .array(z.object({ offering_type_id: id, amount_minor: amountMinor.max(MAX_REMITTED_MINOR) }))
      .min(1)
      .max(100)
      .refine(...typeAmountsOnce),
  }),
  response: z.object({ _id: id }),
  errors: [
    'church_not_found',
    'not_an_assembly',
    'level_above_only',
    'not_a_sunday',
    'day_in_future',
    'day_too_old',
    'offering_type_not_accepted',
    'week_entered',
    'week_counted',
  ],
});

export const reversePaperWeek = defineCall({
  ...writesReturns,
  path: 'church/paper-weeks/:id/reverse',
  summary: "Undo a week's totals with new entries",
  params: z.object({ id }),
  body: z.object({ reason: typedReason }),
  response: done,
  errors: ['paper_week_not_found', 'level_above_only'],
});
