import { unlockCountReceipt } from '#common/api/count-receipts.ts';
import { route } from '../../http/route.ts';
import type { Module } from '../../module.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { countChecks } from './integrity.ts';
import { openCountReceipt } from './open-receipt.ts';
import { cashRoutes, countRoutes } from './routes.ts';

export const countModule: Module<PaymentContext> = {
  routes: (ctx) => [
    ...countRoutes(ctx),
    ...cashRoutes(ctx),
    route(unlockCountReceipt, ({ params, body }) => openCountReceipt(ctx, params.token, body.fact)),
  ],
  checks: countChecks,
};
