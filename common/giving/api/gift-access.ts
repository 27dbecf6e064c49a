import { z } from 'zod';
import { attendedMethod } from '#common/payments/api/payments.ts';
import { defineCall } from '#common/platform/api/call.ts';
import { id } from '#common/platform/api/fields.ts';
import {
  attempt,
  ATTEMPT_ERRORS,
  byReference,
  downloadLinkedReceipt,
  giftCall,
  oneTimeCode,
  reference,
  waitForNews,
} from './giving.ts';

/** What shows that a caller is a gift's giver. For a member's own gift, their token is enough. */
const giverProof = z.object({
  gift_id: id.optional().describe("A guest's, as their device made it"),
  secret: z.string().max(60).optional().describe("What follows the # in the gift's link"),
});
export type GiverProof = z.output<typeof giverProof>;
const NEEDS_PROOF = "It needs `gift_id`, `secret` or the giver's token.";

export const verifyOwnGift = defineCall({
  ...giftCall,
  method: 'POST',
  path: 'give/verify',
  summary: 'The current state of a gift, for its giver',
  description:
    'A POST keeps the proof out of logs. Without a good one, it answers as the GET does.',
  body: giverProof.extend({ reference, ...waitForNews }),
  errors: ['gift_not_found'],
});

export const payGift = defineCall({
  ...byReference,
  path: 'give/:reference/pay',
  pausesForMaintenance: true,
  summary: 'Resume a gift from a link',
  description: `${NEEDS_PROOF} It starts the attempt that is resting, and a higher \`attempt\` retries.`,
  body: giverProof
    .extend({ attempt: attempt.optional(), method: attendedMethod.optional() })
    .nullish(),
  errors: [...ATTEMPT_ERRORS, 'gift_not_found'],
});

export const submitGiftCode = defineCall({
  ...byReference,
  path: 'give/:reference/otp',
  summary: 'Pass on the code that the network asked for',
  description: NEEDS_PROOF,
  body: oneTimeCode.extend(giverProof.shape),
  errors: ['gift_not_found', 'gateway_unavailable', 'too_many_attempts'],
});

export const cancelLinkedGift = defineCall({
  ...byReference,
  path: 'give/:reference/cancel',
  summary: 'Cancel an unpaid gift from its link',
  description: NEEDS_PROOF,
  body: giverProof.nullish(),
  errors: ['gift_not_found'],
});

export const downloadGiversReceipt = defineCall({
  ...downloadLinkedReceipt,
  method: 'POST',
  summary: "A paid gift's receipt as a PDF, with everyone whom its payment covered",
  description: `${NEEDS_PROOF} Without that, it answers as the GET does.`,
  body: giverProof.nullish(),
});

export const resendGiftLink = defineCall({
  ...byReference,
  path: 'give/:reference/send-link',
  summary: "Send an unpaid gift's link to its giver once more",
  response: z.object({ sent: z.boolean() }),
  errors: ['gift_not_found'],
});
