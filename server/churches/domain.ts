import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { applicationRoutes } from './applications/routes.ts';
import { watchSubaccounts } from './applications/watch-subaccounts.ts';
import { seedOfferingTypes } from './core/offering-type-store.ts';
import { bankRoutes, churchRoutes } from './directory/routes.ts';
import { churchMapRoutes } from './map/routes.ts';
import { sweepRuns } from './map/sweep-runs.ts';
import { adminTypeRoutes, offeringTypeRoutes } from './offering-types/routes.ts';
import { churchProfileRoutes } from './profile/routes.ts';
import { adminChurchRoutes } from './review/routes.ts';

export const churchesDomain: Domain<PaymentContext> = {
  routes: [
    bankRoutes,
    churchRoutes,
    offeringTypeRoutes,
    adminTypeRoutes,
    applicationRoutes,
    churchProfileRoutes,
    adminChurchRoutes,
    churchMapRoutes,
  ],
  sweepers: (ctx) => [
    { name: 'subaccounts', everyMs: MINUTE_MS, run: () => watchSubaccounts(ctx) },
    { name: 'church runs', everyMs: SECOND_MS, run: () => sweepRuns(ctx) },
  ],
  seed: seedOfferingTypes,
};
