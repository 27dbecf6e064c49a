import { z } from 'zod';
import { defineCall } from '#common/platform/api/call.ts';

export const paystackWebhook = defineCall({
  method: 'POST',
  path: 'webhooks/paystack',
  access: 'gateway',
  tag: 'Webhooks',
  summary: 'Where Paystack reports payments and refunds',
  description: 'The `x-paystack-signature` header must hold the HMAC-SHA512 of the raw body.',
  response: z.object({ received: z.literal(true) }),
  errors: ['invalid_signature', 'gateway_unavailable'],
});

const ussdSession = {
  sessionID: z.string().min(1).max(200),
  userID: z.string().max(200).default(''),
  msisdn: z.string().max(40).describe('The number that dialled, as `233…`'),
};

export const ussdWebhook = defineCall({
  method: 'POST',
  path: 'webhooks/ussd/:secret',
  access: 'ussd_provider',
  tag: 'Webhooks',
  summary: 'Where Arkesel passes on what a giver dials, and gets the next screen',
  description:
    '`secret` is `USSD_SECRET`. A repeated callback gets the same screen, and changes nothing.',
  params: z.object({ secret: z.string() }),
  body: z.object({
    ...ussdSession,
    newSession: z.boolean(),
    userData: z.string().max(1000).describe('At first the dial string, and then the latest entry'),
    network: z.string().max(40).nullish(),
  }),
  response: z.object({ ...ussdSession, message: z.string(), continueSession: z.boolean() }),
  errors: ['invalid_signature'],
});
export type UssdCallback = z.output<typeof ussdWebhook.body>;
