import { SECOND_MS } from '#common/platform/durations.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';
import { olderThan } from '#server/platform/db/retention.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { contentRoutes } from './content/routes.ts';
import { integrityRuns, serverErrors } from './core/tables/records.ts';
import { adminHomeRoutes } from './home/routes.ts';
import { adminMoneyRoutes } from './money/routes.ts';
import { privacyRoutes } from './privacy/routes.ts';
import { ledgerCheckSweeper } from './records/check-ledger.ts';
import { recordRoutes } from './records/routes.ts';
import { storeServerErrors } from './records/store-errors.ts';
import { adminSettingRoutes } from './settings/routes.ts';
import { supportRoutes } from './support/routes.ts';

/** The console runs and shows the checks of every other domain. */
export function consoleDomain(checks: IntegrityCheck[]): Domain<PaymentContext> {
  return {
    routes: [
      privacyRoutes,
      supportRoutes,
      contentRoutes,
      adminMoneyRoutes,
      adminSettingRoutes,
      recordRoutes,
      (ctx) => adminHomeRoutes(ctx, checks),
    ],
    retention: (now, daysKept) => [
      [serverErrors, olderThan(serverErrors.at, daysKept.logs, now)],
      [integrityRuns, olderThan(integrityRuns.at, daysKept.logs, now)],
    ],
    sweepers: (ctx) => [
      { name: 'errors', everyMs: 5 * SECOND_MS, run: () => storeServerErrors(ctx) },
      ledgerCheckSweeper(ctx, checks),
    ],
  };
}
