import { and, eq } from 'drizzle-orm';
import { getChurchProfile } from '#common/identity/api/administration.ts';
import { getChurch, ancestryOf } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { accounts } from '../core/tables/accounts.ts';
import { schemaRoutes } from './schema-routes.ts';

export function permissionRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    ...schemaRoutes(ctx),
    route(getChurchProfile, async ({ params, caller }) => {
      const church = await getChurch(db, params.id, 'id');
      const line = idsOf(await ancestryOf(db, church.id));
      // Another church's row is not forbidden. As far as this caller knows, it is not there.
      if (!caller.principal.ability.can('Church:CanView', { _id: church.id, church_line: line })) {
        throw new ApiError('church_not_found', { field: 'id' });
      }
      const members = await db.$count(
        accounts,
        and(eq(accounts.churchId, church.id), eq(accounts.status, 'active')),
      );
      return {
        ...church,
        _id: church.id,
        time_zone: church.timeZone,
        members_with_accounts: members,
      };
    }),
  ];
}
