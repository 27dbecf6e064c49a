import { SECOND_MS } from '#common/platform/durations.ts';
import type { Domain } from '#server/platform/domain.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { returnChecks } from './integrity.ts';
import { sendReminders } from './reminders.ts';
import { returnRoutes } from './routes.ts';

export const returnModule: Domain<PaymentContext> = {
  routes: returnRoutes,
  sweepers: (ctx) => [
    { name: 'return-reminders', everyMs: 5 * SECOND_MS, run: () => sendReminders(ctx) },
  ],
  checks: returnChecks,
};
