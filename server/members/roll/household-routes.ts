import * as calls from '#common/members/api/households.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { slicePage } from '#server/platform/lists/listing.ts';
import { changeHousehold, renameByName } from './edit-households.ts';
import {
  getAuthorizedHousehold,
  readHousehold,
  readHouseholds,
  showHousehold,
} from './households.ts';
import { chooseOwnStatement, describeOwnHouseholds } from './own-household.ts';

export function householdRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    route(calls.listHouseholds, async ({ query, caller }) => {
      const { church } = await requireChurchScope(
        db,
        caller.principal,
        'Roll:CanView',
        query.church_id,
      );
      return readHouseholds(ctx, church.id, query);
    }),
    route(calls.getHouseholdPage, async ({ params, caller }) =>
      showHousehold(
        db,
        await getAuthorizedHousehold(ctx, caller.principal, 'Roll:CanView', params.id),
      ),
    ),
    route(calls.editHousehold, async ({ params, body, caller }) => {
      await changeHousehold(ctx, params.id, body, caller);
      return showHousehold(db, await readHousehold(ctx, params.id));
    }),
    route(calls.renameHousehold, ({ body, caller }) => renameByName(ctx, body, caller)),
    route(calls.listOwnHouseholds, async ({ query, caller }) =>
      slicePage(await describeOwnHouseholds(ctx, caller.principal.personId), query),
    ),
    route(calls.chooseJointStatement, ({ params, body, caller }) =>
      chooseOwnStatement(ctx, params.id, body.joint_statement, caller),
    ),
  ];
}
