import {
  exportChurchPlans,
  listChurchPlans,
  pauseChurchPlan,
} from '#common/giving/api/church-plans.ts';
import * as calls from '#common/giving/api/church-transactions.ts';
import { requireChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { route, type Route, type SignedInCaller } from '#server/platform/http/route.ts';
import { readPage } from '#server/platform/lists/listing.ts';
import { explainGift, refundAuthorizedGift } from './explain-gift.ts';
import { exportGiftList } from './export-church-gifts.ts';
import { exportPlanList } from './export-church-plans.ts';
import { churchGiftListing, settledGiftListing } from './list-church-gifts.ts';
import { churchPlanListing } from './list-church-plans.ts';
import { disputeListing } from './list-disputes.ts';
import { pauseAuthorizedPlan } from './pause-church-plan.ts';

export function churchGiftRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const churchScope = ({ principal }: SignedInCaller, churchId?: string): Promise<ChurchScope> =>
    requireChurchScope(db, principal, 'Gift:CanView', churchId);
  return [
    route(calls.listChurchGifts, async ({ query, caller }) =>
      readPage(
        db,
        churchGiftListing(db, caller.principal, await churchScope(caller, query.church_id), query),
        query,
      ),
    ),
    route(calls.exportChurchGifts, async ({ query, caller }) =>
      exportGiftList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(calls.getChurchGift, ({ params, query, caller }) =>
      explainGift(db, caller.principal, params.id, query.church_id),
    ),
    route(calls.listSettlementGifts, async ({ params, query, caller }) =>
      readPage(
        db,
        await settledGiftListing(db, caller.principal, params.id, query.church_id),
        query,
      ),
    ),
    route(calls.refundChurchGift, ({ params, body, caller }) =>
      refundAuthorizedGift(ctx, params.id, body, caller),
    ),
    route(calls.refundAnyGift, ({ params, body, caller }) =>
      refundAuthorizedGift(ctx, params.id, body, caller),
    ),
    route(calls.listDisputes, async ({ query, caller }) =>
      readPage(
        db,
        disputeListing(db, await churchScope(caller, query.church_id), query.status),
        query,
      ),
    ),
    route(exportChurchPlans, async ({ query, caller }) =>
      exportPlanList(ctx, await churchScope(caller, query.church_id), query, caller),
    ),
    route(pauseChurchPlan, ({ params, caller }) => pauseAuthorizedPlan(ctx, params.id, caller)),
    route(listChurchPlans, async ({ query, caller }) =>
      readPage(
        db,
        churchPlanListing(ctx, caller.principal, await churchScope(caller, query.church_id), query),
        query,
      ),
    ),
  ];
}
