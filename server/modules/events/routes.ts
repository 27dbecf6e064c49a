import type { Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { bookingRoutes } from './bookings/routes.ts';
import { centerRoutes } from './centers/routes.ts';
import { deskRoutes } from './desk/routes.ts';
import { planningRoutes } from './planning/routes.ts';

export function eventRoutes(ctx: PaymentContext): Route[] {
  return [centerRoutes, planningRoutes, bookingRoutes, deskRoutes].flatMap((routesOf) =>
    routesOf(ctx),
  );
}
