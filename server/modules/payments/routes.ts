import { paystackWebhook } from '#common/api/webhooks.ts';
import { addMs, SECOND_MS } from '#common/durations.ts';
import { route, type Route } from '../../http/route.ts';
import { writeSetting } from '../installation/settings.ts';
import { handleWebhook } from './handle-webhook.ts';
import type { PaymentContext } from './purpose.ts';

/** On a Sunday webhooks come many a second, and must not queue for one row. */
const NOTE_EVERY_MS = 30 * SECOND_MS;

export function paymentRoutes(ctx: PaymentContext): Route[] {
  let notedAt = new Date(0);
  return [
    route(paystackWebhook, async ({ event }) => {
      const now = ctx.clock.now();
      if (addMs(notedAt, NOTE_EVERY_MS) <= now) {
        notedAt = now;
        await writeSetting(ctx.db, 'gateway', { last_webhook_at: now.toISOString() });
      }
      await handleWebhook(ctx, event);
      return { received: true as const };
    }),
  ];
}
