import * as calls from '#common/churches/api/admin-churches.ts';
import type { AdminChurchDetail } from '#common/churches/api/admin-churches.ts';
import { exportChurchMembers, listChurchMembers } from '#common/churches/api/church-members.ts';
import type { Context } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { findSubmitted, getDocument } from '../applications/application-store.ts';
import { approveApplication, declineApplication } from '../applications/decide-application.ts';
import { listEntries } from '../applications/list-entries.ts';
import { moveInTree } from '../core/move-church.ts';
import { approvePayoutChange, declinePayoutChange } from '../profile/change-payout.ts';
import { saveChurchSetup } from '../profile/church-setup.ts';
import { editChurch, recheckSubaccount } from '../profile/edit-church.ts';
import { exportMembers, memberListing } from './church-members.ts';
import { exportChurches } from './export-churches.ts';
import { showForReview } from './review-churches.ts';

export function adminChurchRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  const shown = (id: string, change: Promise<void>): Promise<AdminChurchDetail> =>
    change.then(() => showForReview(db, id));
  const edited = (id: string, change: Promise<void>): Promise<AdminChurchDetail> =>
    change.then(() => showForReview(db, id, true));
  return [
    route(calls.listAdminChurches, ({ query, caller }) => listEntries(db, caller.principal, query)),
    route(calls.exportAdminChurches, ({ query, caller }) => exportChurches(ctx, query, caller)),
    listRoute(db, listChurchMembers, ({ query, caller }) =>
      memberListing(db, caller.principal, query),
    ),
    route(exportChurchMembers, ({ query, caller }) => exportMembers(ctx, query, caller)),
    route(calls.updateChurchProfile, async ({ params: { id }, body, files: [logo], caller }) =>
      edited(id, editChurch(ctx, id, body, caller, logo && (await cleanUpload(logo, 'logo')))),
    ),
    route(calls.updateChurchSetup, ({ params: { id }, body, caller }) =>
      edited(id, saveChurchSetup(ctx, id, body, caller)),
    ),
    route(calls.checkSubaccount, ({ params: { id }, caller }) =>
      shown(id, recheckSubaccount(ctx, id, caller)),
    ),
    route(calls.getAdminChurch, ({ params, query }) => showForReview(db, params.id, query.exact)),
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
      shown(id, moveInTree(ctx, id, body.parent_id, caller, body.version)),
    ),
    route(calls.approvePayoutChange, ({ params: { id }, body, caller }) =>
      shown(id, approvePayoutChange(ctx, id, body.change_id, caller)),
    ),
    route(calls.declinePayoutChange, ({ params: { id }, body, caller }) =>
      shown(id, declinePayoutChange(ctx, id, body.change_id, body.reason, caller)),
    ),
  ];
}
