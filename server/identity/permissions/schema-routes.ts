import * as calls from '#common/identity/api/permissions.ts';
import type { ListQuery, Page } from '#common/platform/api/fields.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, route, type Route } from '#server/platform/http/route.ts';
import { pageOfList } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { actionsOf, byId, readSchema } from '../core/read-schema.ts';
import { changeSchema, type SchemaChange } from './change-schema.ts';
import {
  addAction,
  addResource,
  relabelAction,
  relabelResource,
  removeAction,
  removeResource,
} from './edit-resources.ts';
import { removePolicy, removeRole, savePolicy, saveRole } from './edit-roles.ts';

type Work = (change: SchemaChange) => Promise<string>;

interface Family<Row> {
  list: (query: ListQuery) => Promise<Page<Row>>;
  get: (id: string) => Promise<Row>;
  save: (caller: SignedInCaller, work: Work) => Promise<Row>;
}

function familyOf<Row extends { _id: string; name: string }>(
  ctx: LocalContext,
  pick: (schema: calls.PermissionSchema) => Row[],
): Family<Row> {
  return {
    list: async (query) => pageOfList(pick(await readSchema(ctx.db)), query),
    get: async (id) => byId(pick(await readSchema(ctx.db)), id),
    save: (caller, work) =>
      changeSchema(ctx, caller, work).then(({ id, schema }) => byId(pick(schema), id)),
  };
}

export function schemaRoutes(ctx: LocalContext): Route[] {
  const policies = familyOf(ctx, (schema) => schema.policies);
  const roles = familyOf(ctx, (schema) => schema.roles);
  const resources = familyOf(ctx, (schema) => schema.resources);
  const actions = familyOf(ctx, actionsOf);
  const remove = (caller: SignedInCaller, work: Work): Promise<unknown> =>
    changeSchema(ctx, caller, work);

  const policyRoutes = [
    route(calls.listPolicies, ({ query }) => policies.list(query)),
    route(calls.getPolicy, ({ params }) => policies.get(params.id)),
    route(calls.addPolicy, ({ body, caller }) =>
      policies.save(caller, (change) => savePolicy(change, body)),
    ),
    route(calls.editPolicy, ({ params, body, caller }) =>
      policies.save(caller, (change) => savePolicy(change, body, params.id)),
    ),
    route(calls.removePolicy, ({ params, caller }) =>
      remove(caller, (change) => removePolicy(change, params.id)),
    ),
  ];
  return [
    route(calls.getPermissionSchema, () => readSchema(ctx.db)),
    ...policyRoutes,
    ...policyRoutes.map((each) =>
      aliasRoute(each, each.call.path.replace('permissions/policy', 'policies')),
    ),

    route(calls.listRoles, ({ query }) => roles.list(query)),
    route(calls.getRole, ({ params }) => roles.get(params.id)),
    route(calls.addRole, ({ body, caller }) =>
      roles.save(caller, (change) => saveRole(change, body)),
    ),
    route(calls.editRole, ({ params, body, caller }) =>
      roles.save(caller, (change) => saveRole(change, body, params.id)),
    ),
    route(calls.removeRole, ({ params, caller }) =>
      remove(caller, (change) => removeRole(change, params.id)),
    ),

    route(calls.listResources, ({ query }) => resources.list(query)),
    route(calls.getResource, ({ params }) => resources.get(params.id)),
    route(calls.addResource, ({ body, caller }) =>
      resources.save(caller, (change) => addResource(change, body)),
    ),
    route(calls.editResource, ({ params, body, caller }) =>
      resources.save(caller, (change) => relabelResource(change, params.id, body)),
    ),
    route(calls.removeResource, ({ params, caller }) =>
      remove(caller, (change) => removeResource(change, params.id)),
    ),

    route(calls.listActions, ({ query }) => actions.list(query)),
    route(calls.getAction, ({ params }) => actions.get(params.id)),
    route(calls.addAction, ({ body, caller }) =>
      actions.save(caller, (change) => addAction(change, body)),
    ),
    route(calls.editAction, ({ params, body, caller }) =>
      actions.save(caller, (change) => relabelAction(change, params.id, body)),
    ),
    route(calls.removeAction, ({ params, caller }) =>
      remove(caller, (change) => removeAction(change, params.id)),
    ),
  ];
}
