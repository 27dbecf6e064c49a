import { and, inArray, notInArray, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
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
