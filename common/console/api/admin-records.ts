import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  day,
  exportFields,
  file,
  flag,
  id,
  pageOf,
  text,
  timeZone,
} from '#common/platform/api/fields.ts';
import { AUDIT_SUBJECTS, LOG_TYPES } from '#common/platform/audit.ts';

const reading = {
  tag: 'Logs and audit trail',
  method: 'GET',
  errors: ['end_before_start'],
} as const;

const recordFilters = z.object({
  from: day.optional(),
  to: day.optional().describe('It includes the whole day'),
  time_zone: timeZone.default('UTC').describe('Of the days, and of the times in an export'),
  sort: z.enum(['date', '-date']).default('-date'),
});

const named = z.object({ _id: id, name: z.string() });

const auditRow = z.object({
  _id: id,
  at: z.iso.datetime(),
  action: z.string().describe('`subject.verb`, such as `church.approved`'),
  subject_id: z.string(),
  subject_name: z.string().nullable(),
  by: z.enum(['person', 'giver', 'system']).describe('A giver is never named here'),
  actor: z
    .object({ account_id: id.nullable(), name: z.string().nullable() })
    .nullable()
    .describe(
      'Null for a person whom the caller may not list. It has no name once their account is closed',
    ),
  address: z.string().nullable(),
  church: named.nullable(),
  before: z.unknown(),
  after: z.unknown(),
  names: z
    .record(z.string(), z.string())
    .describe(
      'Of the ids in `before` and `after`, and of their roles and policies as `access.role.<key>` and `access.policy.<key>`',
    ),
});
export type AuditRow = z.output<typeof auditRow>;

const auditFilters = recordFilters.extend({
  q: text(100)
    .optional()
    .describe("Words of a person's, church's or thing's name; a gift's reference"),
  subject: z.enum([...AUDIT_SUBJECTS, 'exports']).optional(),
  subject_id: text(100).optional(),
  church_id: id.optional(),
  by: z.enum(['admins', 'people', 'system']).optional(),
});
export type AuditFilters = z.output<typeof auditFilters>;

export const listAuditTrail = defineCall({
  ...reading,
  path: 'admin/audit-trails',
  access: { grant: 'AuditTrail:CanView' },
  summary: 'Who changed what, with before and after. Sign-ins are in their log',
  query: cursorQuery.extend(auditFilters.shape),
  response: pageOf(auditRow),
});

export const exportAuditTrail = defineCall({
  ...listAuditTrail,
  path: 'admin/audit-trails/export/all',
  summary: 'The same as CSV or Excel',
  query: auditFilters.extend(exportFields),
  response: file,
});

const logRow = z.object({
  _id: id,
  at: z.iso.datetime(),
  event: z
    .string()
    .describe(
      "The page's name; `signed_in`, `signed_out` or `sign_in_refused`; `sms` or `mail`; `job` or `request`",
    ),
  who: z.string().nullable().describe('A name, or a masked number or address'),
  who_hidden: z.boolean().optional().describe('The caller may not list this person'),
  account_id: id.nullable(),
  detail: z
    .string()
    .nullable()
    .describe('The route, or what went wrong. Never the text of a message'),
  address: z.string().nullable(),
  status: z.string().nullable().describe('Of a message'),
  times: z.int().describe('How often an error came in that hour. Else 1'),
});
export type LogRow = z.output<typeof logRow>;

const logFilters = recordFilters.extend({
  q: text(100)
    .optional()
    .describe(
      'A name, a page, a network address, a whole phone number or email, words of an error, or the start of a request id',
    ),
  failed: flag.optional().describe('Refused sign-ins, messages that failed, or errors of jobs'),
});
export type LogFilters = z.output<typeof logFilters>;

export const listLogs = defineCall({
  ...reading,
  path: 'admin/logs/:type',
  access: { grant: 'Log:CanView' },
  summary: 'Pages opened, sign-ins, messages sent, or errors on the server',
  params: z.object({ type: z.enum(LOG_TYPES) }),
  query: cursorQuery.extend(logFilters.shape),
  response: pageOf(logRow),
});

export const exportLogs = defineCall({
  ...listLogs,
  path: 'admin/logs/:type/export/all',
  summary: 'The same as CSV or Excel',
  query: logFilters.extend(exportFields),
  response: file,
});
