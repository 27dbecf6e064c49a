import * as calls from '#common/churches/api/admin-offering-types.ts';
import { listOfferingTypes } from '#common/churches/api/offering-types.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { pageOfList } from '#server/platform/lists/listing.ts';
import { acceptedTypes } from '../core/accepted-types.ts';
import { getChurch } from '../core/find-church.ts';
import { addType, editType, moveType, removeType } from './change-types.ts';
import { getType, typeListing, usesOfType } from './list-types.ts';

export function offeringTypeRoutes({ db }: LocalContext): Route[] {
  return [
    route(listOfferingTypes, async ({ query, caller }) => {
      const church = query.church_id ? await getChurch(db, query.church_id) : undefined;
      return pageOfList(await acceptedTypes(db, church?.id, caller.language), query);
    }),
  ];
}

export function adminTypeRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    listRoute(db, calls.listAdminTypes, ({ query, caller }) => typeListing(db, caller, query)),
    route(calls.getAdminType, async ({ params: { id }, caller }) => ({
      ...(await getType(db, id, caller.language)),
      ...(await usesOfType(db, id)),
    })),
    route(calls.addAdminType, ({ body, caller }) => addType(ctx, body, caller)),
    route(calls.editAdminType, ({ params, body, caller }) =>
      editType(ctx, params.id, body, caller),
    ),
    route(calls.moveAdminType, ({ params, body, caller }) =>
      moveType(ctx, params.id, body.direction, caller),
    ),
    route(calls.removeAdminType, ({ params, caller }) => removeType(ctx, params.id, caller)),
  ];
}
