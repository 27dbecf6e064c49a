import * as calls from '#common/churches/api/church-profile.ts';
import type { ChurchProfile } from '#common/churches/api/church-profile.ts';
import type { Context } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { slicePage } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { getUpload } from '#server/platform/uploads/upload-store.ts';
import { requireChurchScope } from '../core/church-scope.ts';
import type { Church } from '../core/tables/churches.ts';
import { addOwnType, editOwnType, typesOfChurch } from '../offering-types/own-types.ts';
import { startPayoutStep, submitPayoutChange, withdrawPayoutChange } from './change-payout.ts';
import { changeWallet } from './change-wallet.ts';
import { changeProfile, showProfile } from './manage-profile.ts';
import { printPoster } from './print-poster.ts';

export function churchProfileRoutes(ctx: Context): Route[] {
  const { db } = ctx;
  const viewed = async ({ principal }: SignedInCaller, id?: string): Promise<Church> =>
    (await requireChurchScope(db, principal, 'Church:CanView', id)).church;
  const managed = async ({ principal }: SignedInCaller, id?: string): Promise<Church> =>
    (await requireChurchScope(db, principal, 'Church:CanUpdate', id)).church;
  async function changed(
    caller: SignedInCaller,
    id: string | undefined,
    change: (church: Church) => Promise<void>,
  ): Promise<ChurchProfile> {
    const church = await managed(caller, id);
    await change(church);
    return showProfile(ctx, church.id, caller.principal);
  }
  return [
    route(calls.getOwnChurch, async ({ query, caller }) =>
      showProfile(ctx, (await viewed(caller, query.church_id)).id, caller.principal),
    ),
    route(calls.updateOwnChurch, ({ body, files, caller }) =>
      changed(caller, body.church_id, ({ id }) => changeProfile(ctx, id, body, files, caller)),
    ),
    route(calls.setChurchWallet, ({ body, caller }) =>
      changed(caller, body.church_id, ({ id }) => changeWallet(ctx, id, body, caller)),
    ),
    route(calls.getLogo, ({ params }) => getUpload(db, 'logo', params.id)),
    route(calls.askPayoutCode, ({ body, caller }) =>
      managed(caller, body?.church_id).then(() => startPayoutStep(ctx, caller)),
    ),
    route(calls.requestPayoutChange, ({ body, caller }) =>
      changed(caller, body.church_id, (church) => submitPayoutChange(ctx, church, body, caller)),
    ),
    route(calls.withdrawPayoutChange, ({ body, caller }) =>
      changed(caller, body?.church_id, (church) => withdrawPayoutChange(ctx, church, caller)),
    ),
    route(calls.listChurchTypes, async ({ query, caller }) =>
      slicePage(await typesOfChurch(db, (await viewed(caller, query.church_id)).id), query),
    ),
    route(calls.addChurchType, async ({ body, caller }) =>
      addOwnType(ctx, (await managed(caller, body.church_id)).id, body, caller),
    ),
    route(calls.editChurchType, async ({ params, body, caller }) =>
      editOwnType(ctx, (await managed(caller, body.church_id)).id, params.id, body, caller),
    ),
    route(calls.downloadPoster, async ({ query, caller }) =>
      printPoster(
        ctx,
        await viewed(caller, query.church_id),
        query.offering_type_id,
        query.language ?? caller.language,
      ),
    ),
  ];
}
