import type { Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';

export function groupRoutes(_ctx: PaymentContext): Route[] {
  return [];
}
