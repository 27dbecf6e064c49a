import * as z from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { PERSONAL_REASONS } from '#common/members/households.ts';
import {
  STATEMENT_DELIVERIES,
  STATEMENT_UNITS,
  STATEMENTS_KEPT_DAYS,
} from '#common/members/roll.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  currency,
  cursorQuery,
  day,
  file,
  flag,
  id,
  language,
  pageOf,
  secondFact,
  text,
} from '#common/platform/api/fields.ts';

const stating = { tag: 'Statements', access: { grant: 'Giver:CanView', narrowed: true } } as const;
const params = z.object({ id });

const terms = {
  from: day,
  to: day,
  by: z
    .enum(STATEMENT_UNITS)
    .default('person')
    .describe(
      'With `household`, adults who have chosen a joint statement get one. All others get their own',
    ),
  delivery: z
    .enum(STATEMENT_DELIVERIES)
    .default('print')
    .describe(
      '`email_or_sms` sends a link by SMS to those with no email. Whoever cannot be reached is printed',
    ),
  group_id: id.optional().describe('Else the whole roll'),
  member_id: id.optional().describe('Only this entry of the roll'),
  include_empty: flag.default(false).describe('Also active members who gave nothing'),
};
const statementTerms = atChurch.extend(terms);
export type StatementTerms = z.output<typeof statementTerms>;

const tally = {
  statement_count: z.int(),
  mail_count: z.int(),
  sms_count: z.int().describe('Those that are neither mailed nor sent by SMS are printed'),
  total_minor: z.int(),
  currency,
};

const statementRun = z.object({
  _id: id,
  church_id: id,
  from: z.iso.date(),
  to: z.iso.date(),
  by: z.enum(STATEMENT_UNITS),
  delivery: z.enum(STATEMENT_DELIVERIES),
  status: z.enum(['running', 'completed', 'cancelled', 'failed']),
  ...tally,
  done_count: z.int(),
  mails_sent: z.int(),
  mails_failed: z.int(),
  sms_sent: z.int(),
  sms_failed: z.int(),
  file_count: z.int().describe('One, unless there are thousands to print'),
  started_by: z.string(),
  started_at: z.iso.datetime(),
});
export type StatementRun = z.output<typeof statementRun>;

const statementPreview = z.object({
  ...tally,
  joint_count: z.int(),
  personal_counts: z
    .partialRecord(z.enum(PERSONAL_REASONS), z.int())
    .describe('In a run by household, why the others are personal'),
  unconfirmed_count: z
    .int()
    .describe('Messages that hold only a link, which asks for a second fact'),
  no_fact_count: z
    .int()
    .describe('Printed because the address is unconfirmed and there is no second fact to ask'),
});
export type StatementPreview = z.output<typeof statementPreview>;

export const previewStatements = defineCall({
  ...stating,
  method: 'GET',
  path: 'church/statement-runs/preview',
  summary:
    'How many statements a run would make, and their total. Like all of these, it needs `Roll:CanView` too',
  query: statementTerms,
  response: statementPreview,
  errors: ['church_not_found', 'end_before_start', 'channel_unavailable'],
});

export const startStatements = defineCall({
  ...stating,
  method: 'POST',
  path: 'church/statement-runs',
  summary: "Make statements for a church's members, in the background",
  body: statementTerms.extend({
    _id: id.optional().describe('Choose one, and the call is safe to repeat'),
    itemised: z.boolean().default(true).describe('Else only totals'),
    two_sided: z.boolean().default(false).describe('Each statement begins on a sheet of its own'),
    language: language.optional().describe('A member with an account is mailed in their own'),
  }),
  response: statementRun,
  errors: [
    'church_not_found',
    'not_found',
    'end_before_start',
    'channel_unavailable',
    'no_statements',
    'statements_under_way',
    'statement_run_conflict',
  ],
});

export const listStatementRuns = defineCall({
  ...stating,
  method: 'GET',
  path: 'church/statement-runs',
  summary: `Runs of the last ${STATEMENTS_KEPT_DAYS} days, newest first`,
  query: cursorQuery.extend(atChurch.shape),
  response: pageOf(statementRun),
  errors: ['church_not_found'],
});

const oneRun = {
  ...stating,
  path: 'church/statement-runs/:id',
  params,
  response: statementRun,
  errors: ['not_found'],
} as const;

export const getStatementRun = defineCall({
  ...oneRun,
  method: 'GET',
  summary: 'A run, with its progress',
});

export const stopStatementRun = defineCall({
  ...oneRun,
  method: 'DELETE',
  summary: 'Stop a run. Messages that have not gone are withdrawn',
});

const runStatement = z.object({
  _id: id,
  name: z.string(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  total_minor: z.int(),
  outcome: z.enum(['waiting', 'printed', 'mailed', 'texted', 'failed', 'stopped']),
});
export type RunStatement = z.output<typeof runStatement>;

export const listRunStatements = defineCall({
  ...oneRun,
  method: 'GET',
  path: 'church/statement-runs/:id/statements',
  summary: 'Who is in a run, and what became of their statement',
  query: cursorQuery.extend({
    q: text(100).optional(),
    outcome: runStatement.shape.outcome.optional(),
  }),
  response: pageOf(runStatement),
});

export const downloadRunStatement = defineCall({
  ...oneRun,
  method: 'GET',
  path: 'church/statement-runs/:id/statements/:statement_id',
  summary: 'One statement of a run as a PDF, as things stand now',
  params: z.object({ id, statement_id: id }),
  response: file,
});

export const downloadRunFile = defineCall({
  ...oneRun,
  method: 'GET',
  path: 'church/statement-runs/:id/download',
  summary: 'The statements to print, in one PDF',
  query: z.object({ part: z.coerce.number<number>().int().min(1).max(1000).default(1) }),
  response: file,
});

export const downloadMemberStatement = defineCall({
  ...stating,
  method: 'GET',
  path: 'church/roll/:id/statement',
  summary: "One member's statement from this church, as a PDF",
  params,
  query: z.object({ from: day, to: day, language: language.optional() }),
  response: file,
  errors: ['member_not_found', 'end_before_start'],
});

const mailed = {
  tag: 'Statements',
  access: 'anyone',
  path: 'statements/:token',
  params: z.object({ token: text(40) }),
  response: file,
} as const;

export const downloadMailedStatement = defineCall({
  ...mailed,
  method: 'GET',
  summary: 'The PDF of a statement whose link went to a confirmed address or number',
  errors: ['not_found', 'fact_needed', 'too_many_tries'],
});

export const unlockMailedStatement = defineCall({
  ...mailed,
  method: 'POST',
  summary: 'The PDF of a statement whose link went to an unconfirmed address or number',
  body: z.object({ fact: secondFact }),
  errors: ['not_found', 'wrong_fact', 'link_locked', 'too_many_tries'],
});
