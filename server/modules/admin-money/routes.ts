import type { Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';

export function adminMoneyRoutes(_ctx: PaymentContext): Route[] {
  return [];
}
