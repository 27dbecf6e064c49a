import { z } from 'zod';
import { defineCall } from './call.ts';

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
