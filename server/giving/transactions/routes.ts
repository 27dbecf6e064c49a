import {
  exportChurchPlans,
  listChurchPlans,
  pauseChurchPlan,
} from '#common/giving/api/church-plans.ts';
import * as calls from '#common/giving/api/church-transactions.ts';
import { churchScopeFinder } from '#server/churches/core/church-scope.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { churchPlanListing, pauseAuthorizedPlan } from './church-plans.ts';
import { explainGift, refundAuthorizedGift } from './explain-gift.ts';
import { exportGiftList } from './export-church-gifts.ts';
import { exportPlanList } from './export-church-plans.ts';
import { churchGiftListing, settledGiftListing } from './list-church-gifts.ts';
import { disputeListing } from './list-disputes.ts';

export function churchGiftRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const churchScope = churchScopeFinder(db, 'Gift:CanView');
  return [
    listRoute(db, calls.listChurchGifts, async ({ query, caller }) =>
      churchGiftListing(db, caller.principal, await churchScope(caller, query.church_id), query),
    ),
    route(calls.exportChurchGifts, async ({ query, caller }) =>
      exportGiftList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(calls.getChurchGift, ({ params, query, caller }) =>
      explainGift(db, caller.principal, params.id, query.church_id),
    ),
    listRoute(db, calls.listSettlementGifts, ({ params, query, caller }) =>
      settledGiftListing(db, caller.principal, params.id, query.church_id),
    ),
    route(calls.refundChurchGift, ({ params, body, caller }) =>
      refundAuthorizedGift(ctx, params.id, body, caller),
    ),
    route(calls.refundAnyGift, ({ params, body, caller }) =>
      refundAuthorizedGift(ctx, params.id, body, caller),
    ),
    listRoute(db, calls.listDisputes, async ({ query, caller }) =>
      disputeListing(db, await churchScope(caller, query.church_id), query.status),
    ),
    route(exportChurchPlans, async ({ query, caller }) =>
      exportPlanList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(pauseChurchPlan, ({ params, caller }) => pauseAuthorizedPlan(ctx, params.id, caller)),
    listRoute(db, listChurchPlans, async ({ query, caller }) =>
      churchPlanListing(ctx, caller.principal, await churchScope(caller, query.church_id), query),
    ),
  ];
}
