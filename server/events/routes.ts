import type { Route } from '#server/platform/http/route.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { bookingRoutes } from './bookings/routes.ts';
import { centerRoutes } from './centers/routes.ts';
import { deskRoutes } from './desk/routes.ts';
import { planningRoutes } from './planning/routes.ts';

export function eventRoutes(ctx: PaymentContext): Route[] {
  return [centerRoutes, planningRoutes, bookingRoutes, deskRoutes].flatMap((routesOf) =>
    routesOf(ctx),
  );
}
