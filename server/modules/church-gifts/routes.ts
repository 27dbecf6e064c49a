import { exportChurchPlans, listChurchPlans, pauseChurchPlan } from '#common/api/church-plans.ts';
import * as calls from '#common/api/church-transactions.ts';
import { route, type Route, type SignedInCaller } from '../../http/route.ts';
import { readPage } from '../../lists/listing.ts';
import { reachOf, type Reach } from '../churches/reach.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { explainGift, refundInReach } from './explain-gift.ts';
import { exportGiftList } from './export-church-gifts.ts';
import { exportPlanList } from './export-church-plans.ts';
import { churchGiftListing, settledGiftListing } from './list-church-gifts.ts';
import { churchPlanListing } from './list-church-plans.ts';
import { disputeListing } from './list-disputes.ts';
import { pauseInReach } from './pause-church-plan.ts';

export function churchGiftRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const reach = ({ principal }: SignedInCaller, churchId?: string): Promise<Reach> =>
    reachOf(db, principal, 'Gift:CanView', churchId);
  return [
    route(calls.listChurchGifts, async ({ query, caller }) =>
      readPage(
        db,
        churchGiftListing(db, caller.principal, await reach(caller, query.church_id), query),
        query,
      ),
    ),
    route(calls.exportChurchGifts, async ({ query, caller }) =>
      exportGiftList(ctx, await reach(caller, query.church_id), query, caller),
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
      refundInReach(ctx, params.id, body, caller),
    ),
    route(calls.refundAnyGift, ({ params, body, caller }) =>
      refundInReach(ctx, params.id, body, caller),
    ),
    route(calls.listDisputes, async ({ query, caller }) =>
      readPage(db, disputeListing(db, await reach(caller, query.church_id), query.status), query),
    ),
    route(exportChurchPlans, async ({ query, caller }) =>
      exportPlanList(ctx, await reach(caller, query.church_id), query, caller),
    ),
    route(pauseChurchPlan, ({ params, caller }) => pauseInReach(ctx, params.id, caller)),
    route(listChurchPlans, async ({ query, caller }) =>
      readPage(
        db,
        churchPlanListing(ctx, caller.principal, await reach(caller, query.church_id), query),
        query,
      ),
    ),
  ];
}
