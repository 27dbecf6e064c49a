import type { Context } from './context.ts';
import type { Domain } from './define-domain.ts';
import { installationRoutes } from './installation/routes.ts';
import { seedRegions } from './places/regions.ts';
import { placeRoutes } from './places/routes.ts';

export const platformDomain: Domain<Context> = {
  routes: [installationRoutes, placeRoutes],
  seed: seedRegions,
};
