import { unlockCountReceipt } from '#common/books/api/count-receipts.ts';
import { route } from '#server/platform/http/route.ts';
import type { Domain } from '#server/platform/domain.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { countChecks } from './integrity.ts';
import { openCountReceipt } from './open-receipt.ts';
import { cashRoutes, countRoutes } from './routes.ts';

export const countModule: Domain<PaymentContext> = {
  routes: (ctx) => [
    ...countRoutes(ctx),
    ...cashRoutes(ctx),
    route(unlockCountReceipt, ({ params, body }) => openCountReceipt(ctx, params.token, body.fact)),
  ],
  checks: countChecks,
};
