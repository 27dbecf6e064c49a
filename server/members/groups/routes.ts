import * as calls from '#common/members/api/groups.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { groups } from '../core/tables/people.ts';
import { candidatesFor, groupMemberListing, peopleListing } from './find-people.ts';
import { exportMembers, getGroup, groupListing, groupNameListing } from './list-groups.ts';
import { addGroup, addMembers, editGroup, removeGroup, removeMember } from './manage-groups.ts';

export function groupRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    listRoute(db, calls.listPublicGroups, ({ query }) => groupNameListing(db, query)),
    listRoute(db, calls.listGroups, ({ query, caller }) =>
      groupListing(db, narrowById(caller.principal, 'Group:CanView', groups.id), query),
    ),
    route(calls.getGroup, ({ params }) => getGroup(db, params.id)),
    route(calls.addGroup, ({ body, caller }) => addGroup(ctx, body, caller)),
    route(calls.editGroup, ({ params, body, caller }) => editGroup(ctx, params.id, body, caller)),
    route(calls.removeGroup, ({ params, caller }) => removeGroup(ctx, params.id, caller)),
    listRoute(db, calls.listGroupMembers, async ({ params, query, caller }) =>
      groupMemberListing(db, caller.principal, await getGroup(db, params.id), query),
    ),
    route(calls.exportGroupMembers, ({ params, query, caller }) =>
      exportMembers(ctx, params.id, query, caller),
    ),
    listRoute(db, calls.listGroupCandidates, async ({ params, query, caller }) => {
      const among = candidatesFor(await getGroup(db, params.id));
      return peopleListing(db, caller.principal, among, query);
    }),
    route(calls.addGroupMembers, ({ params, body, caller }) =>
      addMembers(ctx, params.id, body.person_ids, caller),
    ),
    route(calls.removeGroupMember, ({ params, caller }) =>
      removeMember(ctx, params.id, params.person_id, caller),
    ),
  ];
}
