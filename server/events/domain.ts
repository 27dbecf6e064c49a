import { SECOND_MS } from '#common/platform/durations.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { bookingRoutes } from './bookings/routes.ts';
import { sweepBookings } from './bookings/sweep-bookings.ts';
import { centerRoutes } from './centers/routes.ts';
import { eventChecks } from './core/integrity.ts';
import { deskRoutes } from './desk/routes.ts';
import { planningRoutes } from './planning/routes.ts';

export const eventsDomain: Domain<PaymentContext> = {
  routes: [centerRoutes, planningRoutes, bookingRoutes, deskRoutes],
  sweepers: (ctx) => [
    {
      name: 'bookings',
      everyMs: 3 * SECOND_MS,
      waitsForRecovery: true,
      run: () => sweepBookings(ctx),
    },
  ],
  checks: eventChecks,
};
