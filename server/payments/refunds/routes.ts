import { releaseAnyRefund, releaseChurchRefund } from '#common/payments/api/refunds.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { releaseAuthorizedRefund } from './release-refund.ts';

export function refundRoutes(ctx: PaymentContext): Route[] {
  return [
    route(releaseChurchRefund, ({ params, caller }) =>
      releaseAuthorizedRefund(ctx, params.id, caller),
    ),
    route(releaseAnyRefund, ({ params, caller }) =>
      releaseAuthorizedRefund(ctx, params.id, caller),
    ),
  ];
}
