import * as calls from '#common/identity/api/profile.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { route, withAdminAliases, type Route } from '#server/platform/http/route.ts';
import { closeAccount } from './close-account.ts';
import { exportAccount } from './export-account.ts';

export function privacyRoutes(ctx: PaymentContext): Route[] {
  return withAdminAliases([
    route(calls.exportAccount, ({ caller }) => exportAccount(ctx, caller)),
    route(calls.closeAccount, ({ body, caller }) => closeAccount(ctx, body, caller)),
  ]);
}
