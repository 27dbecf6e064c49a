import { useMemo } from 'react';
import { abilityFrom } from '#common/identity/access/ability.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import { useSession } from '#src/lib/use-session.ts';

/** Returns a check of whether the user holds a grant, for one record if its id is given. */
export function useCan(): (grant: Grant, id?: string) => boolean {
  const rules = useSession().user.ability;
  const ability = useMemo(() => abilityFrom(rules), [rules]);
  return (grant, id) => ability.can(grant, id === undefined ? {} : { _id: id });
}
