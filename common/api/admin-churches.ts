import { z } from 'zod';
import { defineCall } from './call.ts';
import { churchLevel, shownPayoutAccount, typedReason } from './church-fields.ts';
import { shownPayoutChange } from './church-profile.ts';
import { file, flag, id, pageOf, pageQuery, text } from './fields.ts';
import { shownApplication } from './onboarding.ts';

const status = z.enum(['pending', 'declined', 'approved', 'unclaimed']);

const adminChurch = z.object({
  _id: id.describe("While it is pending or declined, the application's. Else the church's"),
  status,
  name: z.string(),
  code: z.string().nullable().describe('A new church gets one when it is approved'),
  level: churchLevel,
  town: z.string().nullable(),
  parent_name: z.string().nullable(),
  is_claim: z.boolean(),
  payout_change_pending: z.boolean(),
  since: z.iso.datetime(),
});
export type AdminChurch = z.output<typeof adminChurch>;

const adminChurchDetail = adminChurch.extend({
  application: shownApplication.nullable().describe('Null for a church that never applied'),
  applicant: z
    .object({
      _id: id,
      name: z.string(),
      email: z.string().nullable(),
      phone: z.string().nullable(),
    })
    .nullable(),
  rival_count: z.int().describe('Other waiting claims on the same church'),
  payout_account: shownPayoutAccount.nullable(),
  payout_change: shownPayoutChange.nullable(),
  subaccount: z.object({ code: z.string(), verified: z.boolean().nullable() }).nullable(),
});
export type AdminChurchDetail = z.output<typeof adminChurchDetail>;

const tag = 'Administration';
const reading = { tag, method: 'GET', access: { grant: 'Church:CanView' } } as const;
const deciding = {
  tag,
  method: 'POST',
  access: { grant: 'Church:CanApprove' },
  params: z.object({ id }),
  response: adminChurchDetail,
} as const;

export const listAdminChurches = defineCall({
  ...reading,
  path: 'admin/churches',
  summary: 'Submitted applications and the churches in the tree, newest first',
  query: pageQuery.extend({
    q: text(100).optional(),
    status: status.optional(),
    payout_change_pending: flag.optional(),
  }),
  response: pageOf(adminChurch),
});

export const getAdminChurch = defineCall({
  ...reading,
  path: 'admin/churches/:id',
  summary: 'An application or a church, with its documents and payout account',
  params: z.object({ id }),
  response: adminChurchDetail,
  errors: ['church_not_found'],
});

export const getAdminChurchDocument = defineCall({
  ...reading,
  path: 'admin/churches/:id/documents/:document_id',
  summary: 'A document of an application',
  params: z.object({ id, document_id: id }),
  response: file,
  errors: ['church_not_found', 'not_found'],
});

export const approveChurch = defineCall({
  ...deciding,
  path: 'admin/churches/:id/approve',
  summary:
    'Approve an application: the church gets its subaccount, and the applicant becomes its administrator',
  description: 'Safe to repeat, also after `gateway_unavailable`: the subaccount is made once.',
  errors: [
    'church_not_found',
    'not_pending',
    'church_taken',
    'church_exists',
    'approval_in_progress',
    'payout_account_refused',
    'gateway_unavailable',
  ],
});

export const declineChurch = defineCall({
  ...deciding,
  path: 'admin/churches/:id/decline',
  summary: 'Decline an application, with a reason that the applicant reads',
  body: z.object({ reason: typedReason }),
  errors: ['church_not_found', 'not_pending', 'approval_in_progress'],
});

export const moveChurch = defineCall({
  ...deciding,
  access: { grant: 'Church:CanMove' },
  path: 'admin/churches/:id/move',
  summary: 'Put a church under another, one level up. Past gifts keep their place',
  body: z.object({ parent_id: id }),
  errors: ['church_not_found', 'wrong_level', 'tree_cycle', 'church_exists'],
});

const change = z.object({
  change_id: id.describe(
    'The `payout_change` that was reviewed, so that a newer one is never decided unseen',
  ),
});

export const approvePayoutChange = defineCall({
  ...deciding,
  path: 'admin/churches/:id/payout-change/approve',
  summary: "Point the church's subaccount at its new payout account. Safe to repeat",
  body: change,
  errors: ['church_not_found', 'not_pending', 'payout_account_refused', 'gateway_unavailable'],
});

export const declinePayoutChange = defineCall({
  ...deciding,
  path: 'admin/churches/:id/payout-change/decline',
  summary: 'Decline a payout change, with a reason',
  body: change.extend({ reason: typedReason }),
  errors: ['church_not_found', 'not_pending', 'approval_in_progress'],
});
