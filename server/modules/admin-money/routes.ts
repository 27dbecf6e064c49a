import { and } from 'drizzle-orm';
import type { Grant } from '#common/access/permissions.ts';
import * as flags from '#common/api/admin-flags.ts';
import * as calls from '#common/api/admin-money.ts';
import { DONE } from '#common/api/fields.ts';
import type { Db } from '../../db/database.ts';
import { slicePage } from '../../http/paging.ts';
import { route, type Route, type SignedInCaller } from '../../http/route.ts';
import { readPage } from '../../lists/listing.ts';
import { explainGift } from '../church-gifts/explain-gift.ts';
import { exportGiftList } from '../church-gifts/export-church-gifts.ts';
import { exportPlanList } from '../church-gifts/export-church-plans.ts';
import { churchGiftListing, settledGiftListing } from '../church-gifts/list-church-gifts.ts';
import { churchPlanListing } from '../church-gifts/list-church-plans.ts';
import { disputeListing } from '../church-gifts/list-disputes.ts';
import { reachOf, type Reach } from '../churches/reach.ts';
import { typesToFilterBy } from '../offering-types/accepted-types.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { payBack, settleOtherwise } from '../payments/resolve-flag.ts';
import { disputes } from '../payments/tables.ts';
import { answerReport, printReport } from '../reports/print-report.ts';
import { explainSettlement, getSettlementInReach } from '../settlements/explain-settlement.ts';
import { refreshNow } from '../settlements/fetch-settlements.ts';
import {
  exportSettlementList,
  settlementListing,
  summarizeSettlements,
} from '../settlements/list-settlements.ts';
import { notDenied } from '../settlements/not-denied.ts';
import { reviewSettlement } from '../settlements/review-settlement.ts';
import { flagListing, getFlag, resolveFlag } from './list-flags.ts';

interface Asking {
  query: { church_id?: string };
  caller: SignedInCaller;
}

/** The church that a call names, or null for every church. */
async function reachFor(db: Db, grant: Grant, { query, caller }: Asking): Promise<Reach | null> {
  return query.church_id === undefined
    ? null
    : reachOf(db, caller.principal, grant, query.church_id);
}

function giftRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const reach = (asking: Asking): Promise<Reach | null> => reachFor(db, 'Gift:CanView', asking);
  return [
    route(calls.listAllGifts, async ({ query, caller }) =>
      readPage(
        db,
        churchGiftListing(db, caller.principal, await reach({ query, caller }), query),
        query,
      ),
    ),
    route(calls.exportAllGifts, async ({ query, caller }) =>
      exportGiftList(ctx, await reach({ query, caller }), query, caller),
    ),
    route(calls.getAnyGift, ({ params, query, caller }) =>
      explainGift(db, caller.principal, params.id, query.church_id),
    ),
    route(calls.listGivenTypes, async ({ query }) =>
      slicePage(await typesToFilterBy(db, query.church_id), query),
    ),
    route(calls.getWholeReport, async ({ query, caller }) =>
      answerReport(ctx, await reach({ query, caller }), query, caller),
    ),
    route(calls.downloadWholeReport, async ({ query, caller }) =>
      printReport(ctx, await reach({ query, caller }), query, caller),
    ),
    route(calls.listAllDisputes, async ({ query, caller }) => {
      const listing = disputeListing(db, await reach({ query, caller }), query.status);
      const scope = and(
        listing.scope,
        notDenied(caller.principal, 'Gift:CanView', disputes.paymentId),
      );
      return readPage(db, { ...listing, scope }, query);
    }),
    route(calls.listAllPlans, async ({ query, caller }) =>
      readPage(
        db,
        churchPlanListing(ctx, caller.principal, await reach({ query, caller }), query),
        query,
      ),
    ),
    route(calls.exportAllPlans, async ({ query, caller }) =>
      exportPlanList(ctx, await reach({ query, caller }), query, caller),
    ),
    route(flags.listFlaggedPayments, async ({ query, caller }) =>
      readPage(db, flagListing(db, caller.principal, await reach({ query, caller }), query), query),
    ),
    route(flags.getFlaggedPayment, ({ params, caller }) =>
      getFlag(db, caller.principal, params.id),
    ),
    route(flags.payBackFlagged, ({ params, caller }) =>
      resolveFlag(db, caller.principal, params.id, (flag) => payBack(ctx, flag, caller)),
    ),
    route(flags.settleFlagged, ({ params, body, caller }) =>
      resolveFlag(db, caller.principal, params.id, (flag) =>
        settleOtherwise(ctx, flag, body.note, caller),
      ),
    ),
  ];
}

function payoutRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const grant = 'Settlement:CanView';
  const reach = (asking: Asking): Promise<Reach | null> => reachFor(db, grant, asking);
  return [
    route(calls.listAllSettlements, async ({ query, caller }) =>
      readPage(
        db,
        settlementListing(ctx, caller.principal, await reach({ query, caller }), query),
        query,
      ),
    ),
    route(calls.exportAllSettlements, async ({ query, caller }) =>
      exportSettlementList(ctx, await reach({ query, caller }), query, caller),
    ),
    route(calls.getWholeSummary, async (asking) => summarizeSettlements(ctx, await reach(asking))),
    route(calls.refreshAnySettlements, async ({ body, caller }) => {
      await refreshNow(ctx, (await reachOf(db, caller.principal, grant, body.church_id)).church);
      return DONE;
    }),
    route(calls.getAnySettlement, async ({ params, query, caller }) =>
      explainSettlement(
        ctx,
        await getSettlementInReach(db, caller.principal, grant, params.id, query.church_id),
      ),
    ),
    route(calls.listAnySettlementGifts, async ({ params: { id }, query, caller }) =>
      readPage(db, await settledGiftListing(db, caller.principal, id, query.church_id), query),
    ),
    route(calls.resolveSettlement, async ({ params, body, caller }) =>
      explainSettlement(ctx, await reviewSettlement(ctx, params.id, body, caller)),
    ),
  ];
}

export function adminMoneyRoutes(ctx: PaymentContext): Route[] {
  return [...giftRoutes(ctx), ...payoutRoutes(ctx)];
}
