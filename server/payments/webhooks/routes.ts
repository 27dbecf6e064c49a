import { paystackWebhook } from '#common/payments/api/webhooks.ts';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { readSetting, writeSetting } from '#server/platform/installation/settings.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { handleWebhook } from './handle-webhook.ts';

/** On a Sunday webhooks come many a second, and must not queue for one row. */
const NOTE_EVERY_MS = 30 * SECOND_MS;

async function noteWebhook({ db, clock }: PaymentContext): Promise<void> {
  const now = clock.now();
  const { last_webhook_at: last } = await readSetting(db, 'gateway');
  if (last === null || addMs(new Date(last), NOTE_EVERY_MS) <= now)
    await writeSetting(db, 'gateway', { last_webhook_at: now.toISOString() });
}

export function webhookRoutes(ctx: PaymentContext): Route[] {
  let noting: Promise<void> | undefined;
  return [
    route(paystackWebhook, async ({ event }) => {
      await (noting ??= noteWebhook(ctx).finally(() => (noting = undefined)));
      await handleWebhook(ctx, event);
      return { received: true as const };
    }),
  ];
}
