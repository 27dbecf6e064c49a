import { z } from 'zod';
import { atChurch } from '#common/churches/api/church-fields.ts';
import { shownMethod } from '#common/payments/api/payments.ts';
import { defineCall } from '#common/platform/api/call.ts';
import {
  cursorQuery,
  exportFields,
  file,
  flag,
  id,
  pageOf,
  text,
} from '#common/platform/api/fields.ts';
import { PLAN_STATUSES } from '../recurring/plans.ts';
import { reading, shownGiver } from './church-transactions.ts';
import { plan } from './recurring.ts';

const churchPlan = plan
  .pick({
    _id: true,
    status: true,
    problem: true,
    church: true,
    currency: true,
    lines: true,
    total_minor: true,
    anonymous: true,
    note: true,
    frequency: true,
    start_day: true,
    end_day: true,
    next_day: true,
    created_at: true,
  })
  .extend({
    method: shownMethod,
    giver: shownGiver,
    in_trouble: z
      .boolean()
      .describe('A fault has stopped it, which `problem` names, or its card is being tried again'),
    retry_at: z.iso.datetime().optional(),
    last_paid_day: z.iso.date().nullable(),
  });
export type ChurchPlan = z.output<typeof churchPlan>;

const planFilters = atChurch.extend({
  status: z.enum(PLAN_STATUSES).optional(),
  in_trouble: flag.optional(),
  q: text(100).optional().describe('Words of a church, or of a giver whom the caller may see'),
  sort: z.enum(['amount', '-amount']).optional(),
});
export type PlanFilters = z.output<typeof planFilters>;

export const listChurchPlans = defineCall({
  ...reading,
  path: 'church/recurring-offerings',
  summary:
    'Recurring offerings to a church and those now under it: those in trouble first, then the newest',
  query: cursorQuery.extend(planFilters.shape),
  response: pageOf(churchPlan),
  errors: ['church_not_found'],
});

export const pauseChurchPlan = defineCall({
  tag: reading.tag,
  method: 'POST',
  path: 'church/recurring-offerings/:id/pause',
  access: { grant: 'Refund:CanCreate', narrowed: true },
  summary: "Pause a member's recurring offering, and stop its unpaid gifts",
  description: 'Safe to repeat. The giver is told, and only they can resume it.',
  params: z.object({ id }),
  response: churchPlan,
  errors: ['plan_not_found', 'plan_closed', 'plan_not_started'],
});

export const exportChurchPlans = defineCall({
  ...reading,
  path: 'church/recurring-offerings/export/all',
  summary: 'The same as CSV or Excel',
  query: planFilters.extend(exportFields),
  response: file,
  errors: ['church_not_found'],
});
