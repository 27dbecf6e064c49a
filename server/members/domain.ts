import type { Context } from '#server/platform/context.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { groupRoutes } from './groups/routes.ts';
import { rollChecks } from './roll/integrity.ts';
import { rollRoutes } from './roll/routes.ts';
import { walletRoutes } from './roll/wallet-routes.ts';

export const membersDomain: Domain<Context> = {
  routes: [rollRoutes, walletRoutes, groupRoutes],
  checks: rollChecks,
};
