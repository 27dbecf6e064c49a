import { notInArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import { z } from 'zod';
import { splitGrant, type Grant } from '#common/identity/access/permissions.ts';
import type { Principal } from '#server/platform/principal.ts';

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
