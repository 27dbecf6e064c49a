import { ussdWebhook } from '#common/payments/api/webhooks.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { answerCallback } from './answer-callback.ts';

export function ussdRoutes(ctx: PaymentContext): Route[] {
  return [route(ussdWebhook, ({ body }) => answerCallback(ctx, body))];
}
