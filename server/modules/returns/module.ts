import { SECOND_MS } from '#common/durations.ts';
import type { Module } from '../../module.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { returnChecks } from './integrity.ts';
import { sendReminders } from './reminders.ts';
import { returnRoutes } from './routes.ts';

export const returnModule: Module<PaymentContext> = {
  routes: returnRoutes,
  sweepers: (ctx) => [
    { name: 'return-reminders', everyMs: 5 * SECOND_MS, run: () => sendReminders(ctx) },
  ],
  checks: returnChecks,
};
