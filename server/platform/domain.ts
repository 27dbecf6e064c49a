import { lt } from 'drizzle-orm';
import type { Context } from './context.ts';
import type { Domain } from './define-domain.ts';
import { installationRoutes } from './installation/routes.ts';
import { budgets } from './limits/tables.ts';
import { seedRegions } from './places/places.ts';
import { placeRoutes } from './places/routes.ts';

export const platformDomain: Domain<Context> = {
  routes: [installationRoutes, placeRoutes],
  retention: (now) => [[budgets, lt(budgets.windowEndsAt, now)]],
  seed: seedRegions,
};
