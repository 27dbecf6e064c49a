import * as calls from '#common/payments/api/church-settlements.ts';
import { churchScopeFinder } from '#server/churches/core/church-scope.ts';
import { shareFigures } from '#server/churches/core/share-figures.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { explainSettlement, getAuthorizedSettlement } from './explain-settlement.ts';
import { refreshNow } from './fetch-settlements.ts';
import {
  exportSettlementList,
  settlementListing,
  summarizeSettlements,
} from './list-settlements.ts';

export function settlementRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const grant = 'Settlement:CanView';
  const churchScope = churchScopeFinder(db, grant);
  return [
    listRoute(db, calls.listSettlements, async ({ query, caller }) =>
      settlementListing(ctx, caller.principal, await churchScope(caller, query.church_id), query),
    ),
    route(calls.exportSettlements, async ({ query, caller }) =>
      exportSettlementList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(calls.getSettlementSummary, async ({ query, caller }) => {
      const scope = await churchScope(caller, query.church_id);
      return shareFigures(ctx, caller, scope, { figures: 'settlements' }, () =>
        summarizeSettlements(ctx, scope),
      );
    }),
    route(calls.refreshSettlements, async ({ body, caller }) =>
      refreshNow(ctx, (await churchScope(caller, body?.church_id)).church),
    ),
    route(calls.getSettlement, async ({ params, query, caller }) =>
      explainSettlement(
        ctx,
        await getAuthorizedSettlement(db, caller.principal, grant, params.id, query.church_id),
      ),
    ),
  ];
}
