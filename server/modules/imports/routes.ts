import type { Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';

export function importRoutes(_ctx: PaymentContext): Route[] {
  return [];
}
