import { and, inArray, notInArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { splitGrant, type Grant } from '#common/identity/access/permissions.ts';
import { id as uuid } from '#common/platform/api/fields.ts';
import type { Principal } from '#server/platform/principal.ts';

/** The rows of a list that a grant holds for, once special rules have had their say. */
export function narrowById(
  { user, ability }: Principal,
  grant: Grant,
  id: SQLWrapper,
): SQL | undefined {
  const named = user.ability.flatMap(({ conditions }) =>
    conditions && '_id' in conditions && uuid.safeParse(conditions._id).success
      ? [conditions._id]
      : [],
  );
  const allowed = named.filter((_id) => ability.can(grant, { _id }));
  const denied = named.filter((_id) => !allowed.includes(_id));
  return and(ability.can(grant) ? undefined : inArray(id, allowed), notInArray(id, denied));
}

/** Leaves out the records that a special rule denies. Unlike `narrowById`, it suits a grant that is held at a church. */
export function notDenied({ user }: Principal, grant: Grant, id: SQLWrapper): SQL | undefined {
  const [resource, action] = splitGrant(grant);
  const denied = user.ability.flatMap(({ inverted, subject, action: actions, conditions }) =>
    inverted &&
    subject === resource &&
    actions.includes(action) &&
    conditions &&
    '_id' in conditions &&
    z.guid().safeParse(conditions._id).success
      ? conditions._id
      : [],
  );
  return denied.length > 0 ? notInArray(id, denied) : undefined;
}
