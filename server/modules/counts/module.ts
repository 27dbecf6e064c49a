import type { Module } from '../../module.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { countChecks } from './integrity.ts';
import { cashRoutes, countRoutes } from './routes.ts';

export const countModule: Module<PaymentContext> = {
  routes: (ctx) => [...countRoutes(ctx), ...cashRoutes(ctx)],
  checks: countChecks,
};
