import type { Grant } from '#common/identity/access/permissions.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { Principal } from '#server/platform/principal.ts';

/** Levels above a church may look at its counts. Only those with a role at it touch its cash. */
export function hasDirectRole(
  { user, ability }: Principal,
  grant: Grant,
  churchId: string,
): boolean {
  return (
    user.roles.some(({ church }) => church?._id === churchId) &&
    ability.can(grant, { _id: churchId, church_line: [churchId] })
  );
}

export function assertDirectRole(principal: Principal, grant: Grant, churchId: string): void {
  if (!hasDirectRole(principal, grant, churchId)) throw new ApiError('not_own_church');
}

export async function getOwnChurch(
  db: Db,
  principal: Principal,
  grant: Grant,
  churchId: string | undefined,
): Promise<Church> {
  const { church } = await requireChurchScope(db, principal, grant, churchId);
  assertDirectRole(principal, grant, church.id);
  return church;
}
