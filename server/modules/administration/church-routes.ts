import * as calls from '#common/api/admin-churches.ts';
import type { AdminChurchDetail } from '#common/api/admin-churches.ts';
import type { Context } from '../../context.ts';
import { route, type Route } from '../../http/route.ts';
import { findSubmitted, getDocument } from '../applications/application-store.ts';
import { approveApplication, declineApplication } from '../applications/decide-application.ts';
import { carryOutPayoutChange, turnDownPayoutChange } from '../church-profile/change-payout.ts';
import { moveInTree } from '../churches/move-church.ts';
import { listForReview, showForReview } from './review-churches.ts';

export function adminChurchRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  const shown = (id: string, change: Promise<void>): Promise<AdminChurchDetail> =>
    change.then(() => showForReview(db, id));
  return [
    route(calls.listAdminChurches, ({ query, caller }) =>
      listForReview(db, caller.principal, query),
    ),
    route(calls.getAdminChurch, ({ params }) => showForReview(db, params.id)),
    route(calls.getAdminChurchDocument, async ({ params }) =>
      getDocument(db, await findSubmitted(db, params.id), params.document_id),
    ),
    route(calls.approveChurch, ({ params: { id }, caller }) =>
      shown(id, approveApplication(ctx, id, caller)),
    ),
    route(calls.declineChurch, ({ params: { id }, body, caller }) =>
      shown(id, declineApplication(ctx, id, body.reason, caller)),
    ),
    route(calls.moveChurch, ({ params: { id }, body, caller }) =>
      shown(id, moveInTree(ctx, id, body.parent_id, caller)),
    ),
    route(calls.approvePayoutChange, ({ params: { id }, body, caller }) =>
      shown(id, carryOutPayoutChange(ctx, id, body.change_id, caller)),
    ),
    route(calls.declinePayoutChange, ({ params: { id }, body, caller }) =>
      shown(id, turnDownPayoutChange(ctx, id, body.change_id, body.reason, caller)),
    ),
  ];
}
