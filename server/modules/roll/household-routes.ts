import { DONE } from '#common/api/fields.ts';
import * as calls from '#common/api/households.ts';
import type { LocalContext } from '../../context.ts';
import { slicePage } from '../../http/paging.ts';
import { route, type Route } from '../../http/route.ts';
import { reachOf } from '../churches/reach.ts';
import { changeHousehold, renameByName } from './edit-households.ts';
import { reachHousehold, readHousehold, readHouseholds, showHousehold } from './households.ts';
import { chooseOwnStatement, describeOwnHouseholds } from './own-household.ts';

export function householdRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    route(calls.listHouseholds, async ({ query, caller }) => {
      const { church } = await reachOf(db, caller.principal, 'Roll:CanView', query.church_id);
      return readHouseholds(ctx, church.id, query);
    }),
    route(calls.getHouseholdPage, async ({ params, caller }) =>
      showHousehold(db, await reachHousehold(ctx, caller.principal, 'Roll:CanView', params.id)),
    ),
    route(calls.editHousehold, async ({ params, body, caller }) => {
      await changeHousehold(ctx, params.id, body, caller);
      return showHousehold(db, await readHousehold(ctx, params.id));
    }),
    route(calls.renameHousehold, ({ body, caller }) =>
      renameByName(ctx, body, caller).then(() => DONE),
    ),
    route(calls.listOwnHouseholds, async ({ query, caller }) =>
      slicePage(await describeOwnHouseholds(ctx, caller.principal.personId), query),
    ),
    route(calls.chooseJointStatement, ({ params, body, caller }) =>
      chooseOwnStatement(ctx, params.id, body.joint_statement, caller).then(() => DONE),
    ),
  ];
}
