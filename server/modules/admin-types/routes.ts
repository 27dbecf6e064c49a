import type { Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';

export function adminTypeRoutes(_ctx: PaymentContext): Route[] {
  return [];
}
