import { DONE } from '#common/api/fields.ts';
import * as calls from '#common/api/profile.ts';
import { forAdminsToo } from '../../http/mirror-routes.ts';
import { route, type Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { closeAccount } from './close-account.ts';
import { exportAccount } from './export-account.ts';

export function privacyRoutes(ctx: PaymentContext): Route[] {
  return forAdminsToo([
    route(calls.exportAccount, ({ caller }) => exportAccount(ctx, caller)),
    route(calls.closeAccount, ({ body, caller }) =>
      closeAccount(ctx, body.password, caller).then(() => DONE),
    ),
  ]);
}
