import type { Grant } from '#common/access/permissions.ts';
import { ApiError } from '../../api-error.ts';
import type { Db } from '../../db/database.ts';
import type { Principal } from '../../principal.ts';
import { reachOf } from '../churches/reach.ts';
import type { Church } from '../churches/tables.ts';

/** Levels above a church may look at its counts. Only those with a role at it touch its cash. */
export function worksAt({ user, ability }: Principal, grant: Grant, churchId: string): boolean {
  return (
    user.roles.some(({ church }) => church?._id === churchId) &&
    ability.can(grant, { _id: churchId, church_line: [churchId] })
  );
}

export function refuseOutsider(principal: Principal, grant: Grant, churchId: string): void {
  if (!worksAt(principal, grant, churchId)) throw new ApiError('not_own_church');
}

export async function getOwnChurch(
  db: Db,
  principal: Principal,
  grant: Grant,
  churchId: string | undefined,
): Promise<Church> {
  const { church } = await reachOf(db, principal, grant, churchId);
  refuseOutsider(principal, grant, church.id);
  return church;
}
