import { paystackWebhook } from '#common/api/webhooks.ts';
import { route, type Route } from '../../http/route.ts';
import { handleWebhook } from './handle-webhook.ts';
import type { PaymentContext } from './purpose.ts';

export function paymentRoutes(ctx: PaymentContext): Route[] {
  return [
    route(paystackWebhook, async ({ event }) => {
      await handleWebhook(ctx, event);
      return { received: true as const };
    }),
  ];
}
