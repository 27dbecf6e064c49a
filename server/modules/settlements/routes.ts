import * as calls from '#common/api/church-settlements.ts';
import { DONE } from '#common/api/fields.ts';
import { route, type Route, type SignedInCaller } from '../../http/route.ts';
import { readPage } from '../../lists/listing.ts';
import { reachOf, type Reach } from '../churches/reach.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { explainSettlement, getSettlementInReach } from './explain-settlement.ts';
import { refreshNow } from './fetch-settlements.ts';
import {
  exportSettlementList,
  settlementListing,
  summarizeSettlements,
} from './list-settlements.ts';

export function settlementRoutes(ctx: PaymentContext): Route[] {
  const { db } = ctx;
  const grant = 'Settlement:CanView';
  const reach = ({ principal }: SignedInCaller, churchId?: string): Promise<Reach> =>
    reachOf(db, principal, grant, churchId);
  return [
    route(calls.listSettlements, async ({ query, caller }) =>
      readPage(
        db,
        settlementListing(ctx, caller.principal, await reach(caller, query.church_id), query),
        query,
      ),
    ),
    route(calls.exportSettlements, async ({ query, caller }) =>
      exportSettlementList(ctx, await reach(caller, query.church_id), query, caller),
    ),
    route(calls.getSettlementSummary, async ({ query, caller }) =>
      summarizeSettlements(ctx, await reach(caller, query.church_id)),
    ),
    route(calls.refreshSettlements, async ({ body, caller }) =>
      refreshNow(ctx, (await reach(caller, body?.church_id)).church).then(() => DONE),
    ),
    route(calls.getSettlement, async ({ params, query, caller }) =>
      explainSettlement(
        ctx,
        await getSettlementInReach(db, caller.principal, grant, params.id, query.church_id),
      ),
    ),
  ];
}
