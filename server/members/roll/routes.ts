import * as ties from '#common/members/api/roll-ties.ts';
import * as calls from '#common/members/api/roll.ts';
import { canAccessRecord, requireChurchScope } from '#server/churches/core/church-scope.ts';
import { placeOf } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { getGroup } from '../groups/list-groups.ts';
import { editGroup, removeGroup } from '../groups/manage-groups.ts';
import { addMember, editMember, removeMemberEntry } from './edit-members.ts';
import { changeRoll, getAuthorizedEntry, requireAllGrants } from './entry-access.ts';
import { exportMemberRoll } from './export-roll.ts';
import { markNotDuplicates, readDuplicates } from './find-duplicates.ts';
import { householdRoutes } from './household-routes.ts';
import { confirmLink, dismissLink, undoLink } from './link-accounts.ts';
import { rollListing } from './list-roll.ts';
import { attachGift, detachGift, guestGiftListing, memberGiftListing } from './member-gifts.ts';
import { mergeMembers } from './merge-members.ts';
import { linkSelf, showOwnLink } from './self-link.ts';
import { showMember, summarizeRoll } from './show-member.ts';
import { undoTransfer, transferMember } from './transfer-members.ts';
import { undoMerge } from './undo-merge.ts';
import { waitingListing } from './waiting-accounts.ts';

export function rollRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const rollOf = async ({ principal }: SignedInCaller, churchId?: string): Promise<string> =>
    (await requireChurchScope(db, principal, 'Roll:CanView', churchId)).church.id;
  const show = (id: string): Promise<calls.RollMemberPage> => showMember(ctx, id);

  async function changeGroup(
    id: string,
    { principal }: SignedInCaller,
    change: (tx: LocalContext) => Promise<unknown>,
  ): Promise<void> {
    const { church } = await getGroup(db, id);
    if (
      !church ||
      !canAccessRecord(principal, 'Roll:CanUpdate', {
        ...(await placeOf(db, church._id)),
        id: church._id,
      })
    )
      throw new ApiError('not_found', { field: 'id' });
    await changeRoll(ctx, church._id, change);
  }

  return [
    listRoute(db, calls.listRoll, async ({ query, caller }) =>
      rollListing(db, await rollOf(caller, query.church_id), query),
    ),
    route(calls.exportRoll, ({ query, caller }) => exportMemberRoll(ctx, query, caller)),
    route(calls.getRollSummary, async ({ query, caller }) =>
      summarizeRoll(db, await rollOf(caller, query.church_id)),
    ),
    route(calls.getRollMember, ({ params: { id }, caller }) =>
      getAuthorizedEntry(db, caller.principal, ['Roll:CanView'], id).then(() => show(id)),
    ),
    route(calls.addRollMember, ({ body, caller }) => addMember(ctx, body, caller).then(show)),
    route(calls.editRollMember, ({ params: { id }, body, caller }) =>
      editMember(ctx, id, body, caller).then(() => show(id)),
    ),
    route(calls.removeRollMember, ({ params, caller }) =>
      removeMemberEntry(ctx, params.id, caller),
    ),
    route(calls.mergeRollMembers, ({ params: { id }, body, caller }) =>
      mergeMembers(ctx, id, body.other_id, caller).then(() => show(id)),
    ),
    route(calls.undoRollMerge, ({ params, caller }) =>
      undoMerge(ctx, params, caller).then(() => show(params.id)),
    ),
    route(calls.transferRollMember, ({ params: { id }, body, caller }) =>
      transferMember(ctx, id, body, caller).then(() => show(id)),
    ),
    route(calls.takeBackTransfer, ({ params: { id }, caller }) =>
      undoTransfer(ctx, id, caller).then(() => show(id)),
    ),
    route(calls.listDuplicates, async ({ query, caller }) =>
      readDuplicates(db, await rollOf(caller, query.church_id), query),
    ),
    route(calls.dismissDuplicate, ({ params, body, caller }) =>
      markNotDuplicates(ctx, params.id, body.other_id, caller),
    ),
    listRoute(db, ties.listWaitingAccounts, async ({ query, caller }) =>
      waitingListing(db, await rollOf(caller, query.church_id), query),
    ),
    route(ties.linkAccount, ({ params, body, caller }) =>
      confirmLink(ctx, params.id, body, caller).then(show),
    ),
    route(ties.dismissAccount, ({ params, body, caller }) =>
      dismissLink(ctx, params.id, body.church_id, caller),
    ),
    route(ties.unlinkAccount, ({ params: { id }, query, caller }) =>
      undoLink(ctx, id, query.with_gifts, caller).then(() => show(id)),
    ),
    route(ties.getOwnLink, ({ caller }) => showOwnLink(ctx, caller.principal)),
    route(ties.linkOwnAccount, ({ body, caller }) =>
      linkSelf(ctx, body, caller).then(() => showOwnLink(ctx, caller.principal)),
    ),
    listRoute(db, ties.listMemberGifts, ({ params, query, caller }) =>
      memberGiftListing(db, caller.principal, params.id, query),
    ),
    listRoute(db, ties.listGuestGifts, async ({ query, caller: { principal } }) => {
      const churchScope = await requireAllGrants(
        db,
        principal,
        ['Roll:CanView', 'Giver:CanView'],
        query.church_id,
      );
      return guestGiftListing(db, principal, churchScope, query);
    }),
    route(ties.attachGift, ({ params, caller }) => attachGift(ctx, params, caller)),
    route(ties.detachGift, ({ params, caller }) => detachGift(ctx, params, caller)),
    ...householdRoutes(ctx),
    route(ties.renameRollGroup, ({ params: { id }, body, caller }) =>
      changeGroup(id, caller, (tx) => editGroup(tx, id, { ...body, version: null }, caller)),
    ),
    route(ties.removeRollGroup, ({ params: { id }, caller }) =>
      changeGroup(id, caller, (tx) => removeGroup(tx, id, caller)),
    ),
  ];
}
