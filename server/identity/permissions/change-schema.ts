import { inArray } from 'drizzle-orm';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import type { Names } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { lockRights, type Actor } from '../core/change-rights.ts';
import { readSchema } from '../core/read-schema.ts';
import { accountRoles } from '../core/tables/permissions.ts';

export interface SchemaChange {
  tx: LocalContext;
  actor: Actor;
  /** As it was before the change. */
  schema: PermissionSchema;
  audit: (entry: AuditEntry) => Promise<void>;
}

/** Runs a change to resources, policies or roles. It gives the id of what it changed. */
export function changeSchema(
  ctx: LocalContext,
  caller: SignedInCaller,
  work: (change: SchemaChange) => Promise<string>,
): Promise<{ id: string; schema: PermissionSchema }> {
  return inTransaction(ctx, async (tx) => {
    const actor = await lockRights(tx, caller, 'Permission:CanUpdate');
    const id = await work({
      tx,
      actor,
      schema: await readSchema(tx.db),
      audit: (entry) => auditStaff(tx, caller, entry),
    });
    await publishChange(tx, 'church', 'admins');
    return { id, schema: await readSchema(tx.db) };
  });
}

/** Tells the open apps of those who hold these roles to read their rights again. */
export async function announceToHolders(tx: LocalContext, roleKeys: string[]): Promise<void> {
  const holders = await tx.db
    .selectDistinct({ id: accountRoles.accountId })
    .from(accountRoles)
    .where(inArray(accountRoles.roleKey, roleKeys));
  for (const { id } of holders) await publishChange(tx, 'session', id);
}

export function refuseTakenName(others: { names: Names }[], name: string, field: string): void {
  const same = (each?: string): boolean => each?.toLowerCase() === name.toLowerCase();
  if (others.some(({ names }) => Object.values(names).some(same)))
    throw new ApiError('name_in_use', { field });
}

export function assertSchemaVersion(row: { version: string }, sent: string | undefined): void {
  if (sent !== row.version) throw new ApiError('stale_edit');
}

/** `users` says in words what still uses it. */
export function refuseInUse(users: string[]): void {
  if (users.length > 0)
    throw new ApiError('in_use', {
      details: users.map((user) => ({ field: 'id', message: `In use by ${user}` })),
    });
}
