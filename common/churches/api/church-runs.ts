import { z } from 'zod';
import { invitationState } from '#common/identity/api/invitations.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { cursorQuery, id, pageOf } from '#common/platform/api/fields.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { ACCOUNT_DOUBTS, RUN_ACTIONS, RUN_ITEM_STATUSES } from '../churches.ts';
import { churchFilters } from './admin-churches.ts';

const action = z.enum(RUN_ACTIONS);
const itemStatus = z.enum(RUN_ITEM_STATUSES);

const run = z.object({
  _id: id,
  action,
  total: z.int(),
  counts: z.record(itemStatus, z.int()),
  waits_for_gateway: z.boolean().describe("The gateway's budget for this minute is spent"),
  started_by: z.string(),
  started_at: z.iso.datetime(),
});
export type ChurchRun = z.output<typeof run>;

const runItem = z.object({
  _id: id,
  church_id: id,
  name: z.string(),
  status: itemStatus,
  error: z
    .string()
    .nullable()
    .describe('The code of its last refusal, from the catalogue of errors'),
  live: z.boolean().describe('It receives gifts, even if its invitation then failed'),
  invitation: invitationState.nullable(),
  account_name: z.string().nullable().describe('Who holds its payout account, as the gateway says'),
  bank_name: z.string().nullable(),
  account_number: z.string().nullable(),
  doubts: z.array(z.enum(ACCOUNT_DOUBTS)).describe('Why it was `held` for a person to confirm'),
});
export type ChurchRunItem = z.output<typeof runItem>;

const order = z
  .object({
    action: action.describe('`approve` also invites the first administrator'),
    ids: z.array(id).min(1).max(MAX_PAGE_SIZE).optional(),
    filters: churchFilters
      .strict()
      .optional()
      .describe('All that `GET admin/churches` lists for them'),
    left_by: id.optional().describe('Those that failed or were stopped in this run'),
  })
  .refine(({ ids, filters, left_by }) => [ids, filters, left_by].filter(Boolean).length === 1, {
    path: ['ids'],
    message: 'Send one of ids, filters and left_by',
  });
export type RunOrder = z.output<typeof order>;

const running = {
  tag: 'Churches in bulk',
  access: { grant: 'Church:CanApprove' },
  path: 'admin/church-runs',
} as const;
const one = { ...running, params: z.object({ id }), response: run, errors: ['not_found'] } as const;

export const previewRun = defineCall({
  ...running,
  method: 'POST',
  path: 'admin/church-runs/preview',
  summary: 'How many of the chosen churches a run would take',
  body: order,
  response: z.object({
    ready: z.int(),
    applications: z.int().describe('Among those that are ready'),
    left_out: z.int(),
  }),
});

export const startRun = defineCall({
  ...running,
  method: 'POST',
  summary: 'Approve churches or invite their first administrators, in the background',
  description: 'It leaves out those that are not ready for it, or wait in another run.',
  body: order,
  response: run,
  errors: ['nothing_to_do'],
});

export const listRuns = defineCall({
  ...running,
  method: 'GET',
  summary: 'Runs, newest first',
  query: cursorQuery,
  response: pageOf(run),
});

export const getRun = defineCall({
  ...one,
  method: 'GET',
  path: 'admin/church-runs/:id',
  summary: "A run's progress",
});

export const listRunItems = defineCall({
  ...one,
  method: 'GET',
  path: 'admin/church-runs/:id/items',
  summary: 'Each church of a run, those that are held or failed first, with their cause',
  query: cursorQuery.extend({ status: itemStatus.optional() }),
  response: pageOf(runItem),
});

export const cancelRun = defineCall({
  ...one,
  method: 'POST',
  path: 'admin/church-runs/:id/cancel',
  summary: 'Stop a run. What it has done stays',
});

export const confirmRunItems = defineCall({
  ...one,
  method: 'POST',
  path: 'admin/church-runs/:id/confirm',
  summary: 'Confirm the payout accounts of held churches, so that the run approves them',
  description: 'A church whose account or holder is then another is held again.',
  body: z.object({ ids: z.array(id).min(1).max(MAX_PAGE_SIZE).describe('Of the run’s items') }),
  errors: ['not_found', 'nothing_to_do'],
});

export const rejectRunItems = defineCall({
  ...confirmRunItems,
  path: 'admin/church-runs/:id/reject',
  summary: 'Leave held churches out of the run',
  description: 'They stay as they were before it.',
});
