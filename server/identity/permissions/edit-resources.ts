import { eq, inArray } from 'drizzle-orm';
import type { ResourceAction } from '#common/identity/api/permissions.ts';
import { sum } from '#common/platform/money/split.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { actionsOf, byId } from '../core/read-schema.ts';
import { EVERYTHING, FULL_ADMIN } from '../core/seed-roles.ts';
import { policyGrants, resourceActions, resources } from '../core/tables/permissions.ts';
import {
  announceToHolders,
  refuseInUse,
  assertSchemaVersion,
  refuseTakenName,
  type SchemaChange,
} from './change-schema.ts';

/** A church's flag grants it. As a resource, it would hand that to every full admin. */
const RESERVED = 'Count';

interface Relabel {
  label: string;
  version: string;
}

export async function addResource(
  { tx, schema, audit }: SchemaChange,
  { name, label = name }: { name: string; label?: string },
): Promise<string> {
  const codes = [RESERVED, ...schema.resources.map((each) => each.name)];
  refuseTakenName(
    codes.map((en) => ({ names: { en } })),
    name,
    'name',
  );
  refuseTakenName(schema.resources, label, 'label');
  await tx.db.insert(resources).values({ name, label });
  await audit({ action: 'resource.added', subjectId: name, after: { name: label, code: name } });
  return name;
}

export async function relabelResource(
  { tx, schema, audit }: SchemaChange,
  id: string,
  { label, version }: Relabel,
): Promise<string> {
  const resource = byId(schema.resources, id);
  if (resource.shipped) throw new ApiError('built_in');
  assertSchemaVersion(resource, version);
  refuseTakenName(
    schema.resources.filter((each) => each !== resource),
    label,
    'label',
  );
  await tx.db.update(resources).set({ label }).where(eq(resources.name, id));
  await audit({
    action: 'resource.changed',
    subjectId: id,
    before: { name: resource.names.en },
    after: { name: label },
  });
  return id;
}

async function dropActions(tx: LocalContext, actions: ResourceAction[]): Promise<void> {
  const granters = new Set(actions.flatMap((action) => action.used_by.map(({ en }) => en)));
  const rules = sum(actions.map((action) => action.rule_count));
  refuseInUse([...granters, ...(rules > 0 ? [`special rules: ${rules}`] : [])]);
  const grants = actions.map(({ _id }) => _id);
  await tx.db.delete(policyGrants).where(inArray(policyGrants.grant, grants));
  await tx.db.delete(resourceActions).where(inArray(resourceActions.grant, grants));
  await announceToHolders(tx, [FULL_ADMIN]);
}

export async function removeResource(
  { tx, schema, audit }: SchemaChange,
  id: string,
): Promise<string> {
  const { shipped, grants, names, actions } = byId(schema.resources, id);
  if (shipped) throw new ApiError('built_in');
  await dropActions(tx, grants);
  await tx.db.delete(resources).where(eq(resources.name, id));
  await audit({
    action: 'resource.removed',
    subjectId: id,
    before: { name: names.en, code: id, actions },
  });
  return id;
}

function fullName({ schema }: SchemaChange, resource: string, label: string): string {
  return `${byId(schema.resources, resource).names.en}: ${label}`;
}

export async function addAction(
  change: SchemaChange,
  { resource, action, label = action }: { resource: string; action: string; label?: string },
): Promise<string> {
  const { tx, schema, audit } = change;
  const { actions, grants } = byId(schema.resources, resource, 'resource');
  refuseTakenName(
    actions.map((en) => ({ names: { en } })),
    action,
    'action',
  );
  refuseTakenName(grants, label, 'label');
  const grant = `${resource}:${action}`;
  await tx.db.insert(resourceActions).values({ grant, resource, action, label });
  // Nobody can hand on what they lack, so someone must hold it first.
  await tx.db.insert(policyGrants).values({ policyKey: EVERYTHING, grant });
  await announceToHolders(tx, [FULL_ADMIN]);
  await audit({
    action: 'resource_action.added',
    subjectId: grant,
    after: { name: fullName(change, resource, label), code: grant },
  });
  return grant;
}

export async function relabelAction(
  change: SchemaChange,
  id: string,
  { label, version }: Relabel,
): Promise<string> {
  const { tx, schema, audit } = change;
  const action = byId(actionsOf(schema), id);
  const { resource, names, shipped } = action;
  if (shipped) throw new ApiError('built_in');
  assertSchemaVersion(action, version);
  refuseTakenName(
    byId(schema.resources, resource).grants.filter((each) => each !== action),
    label,
    'label',
  );
  await tx.db.update(resourceActions).set({ label }).where(eq(resourceActions.grant, id));
  await audit({
    action: 'resource_action.changed',
    subjectId: id,
    before: { name: fullName(change, resource, names.en) },
    after: { name: fullName(change, resource, label) },
  });
  return id;
}

export async function removeAction(change: SchemaChange, id: string): Promise<string> {
  const action = byId(actionsOf(change.schema), id);
  if (action.shipped) throw new ApiError('built_in');
  await dropActions(change.tx, [action]);
  await change.audit({
    action: 'resource_action.removed',
    subjectId: id,
    before: { name: fullName(change, action.resource, action.names.en), code: id },
  });
  return id;
}
