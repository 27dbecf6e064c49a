import { z } from 'zod';
import { refundChurchGift, shownRefund } from '#common/giving/api/church-transactions.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { id } from '#common/platform/api/fields.ts';

export const releaseChurchRefund = defineCall({
  tag: refundChurchGift.tag,
  method: 'POST',
  path: 'church/refunds/:id/release',
  access: { grant: 'Refund:CanCreate', narrowed: true },
  summary: 'Give up a refund that the gateway never answered, so that a new one can be made',
  description:
    "Only for one whose `failure` is `unanswered`. The gateway's list is read once more, and a refund that has turned up is left as it stands. Safe to repeat.",
  params: z.object({ id }),
  response: shownRefund.pick({ _id: true, status: true, failure: true }),
  errors: ['not_found', 'refund_not_in_doubt', 'gateway_unavailable'],
});

export const releaseAnyRefund = defineCall({
  ...releaseChurchRefund,
  tag: 'Administration',
  path: 'admin/refunds/:id/release',
  access: { grant: 'Refund:CanCreate' },
});
