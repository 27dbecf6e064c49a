import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import type { Principal } from '#server/platform/principal.ts';

// The trail and the logs give a name only to a caller who could read it in its own list.

export function isGrantedFor(principal: Principal, grant: Grant, id: SQLWrapper): SQL {
  return sql`coalesce(${narrowById(principal, grant, id) ?? sql`true`}, false)`;
}

function mayList(principal: Principal, which: SQL): SQL {
  const id = sql`listed.id`;
  return sql`(select ${id} = ${principal.user._id} or case when listed.kind = 'admin'
    then ${isGrantedFor(principal, 'Admin:CanView', id)} else ${isGrantedFor(principal, 'User:CanView', id)} end
    from accounts listed where ${which})`;
}

export function mayNameAccount(principal: Principal, accountId: SQLWrapper): SQL {
  return mayList(principal, sql`listed.id = ${accountId}`);
}

/** Someone with no account is listed among the churches' members. */
export function mayNamePerson(principal: Principal, personId: SQLWrapper): SQL<boolean> {
  const withNoAccount = principal.ability.can('User:CanView') ? sql`true` : sql`false`;
  return sql`coalesce(${mayList(principal, sql`listed.person_id = ${personId}`)}, ${withNoAccount})`;
}
