import { and, eq } from 'drizzle-orm';
import { getChurchProfile, getPermissionSchema } from '#common/api/administration.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import { route, type Route } from '../../http/route.ts';
import { accounts } from '../accounts/tables.ts';
import { getChurch, lineOf } from '../churches/find-church.ts';
import {
  policies,
  policyGrants,
  resourceActions,
  resources,
  rolePolicies,
  roles,
} from './tables.ts';

export function permissionRoutes({ db }: LocalContext): Route[] {
  return [
    route(getPermissionSchema, async () => {
      const actions = await db.select().from(resourceActions);
      const granted = await db.select().from(policyGrants);
      const joined = await db.select().from(rolePolicies);
      return {
        resources: (await db.select().from(resources).orderBy(resources.name)).map(({ name }) => ({
          name,
          actions: actions.filter((each) => each.resource === name).map((each) => each.action),
        })),
        policies: (await db.select().from(policies).orderBy(policies.key)).map(({ key }) => ({
          key,
          grants: granted.filter((each) => each.policyKey === key).map((each) => each.grant),
        })),
        roles: (await db.select().from(roles).orderBy(roles.key)).map((role) => ({
          ...role,
          policies: joined
            .filter((each) => each.roleKey === role.key)
            .map((each) => each.policyKey),
        })),
      };
    }),

    route(getChurchProfile, async ({ params, caller }) => {
      const church = await getChurch(db, params.id, 'id');
      const line = (await lineOf(db, church.id)).map(({ id }) => id);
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
