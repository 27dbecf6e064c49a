import { or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import type { PlaceColumns } from '#server/churches/core/church-scope.ts';
import { idsOfPlace, subtreeOf, type Place } from '#server/churches/core/find-church.ts';
import type { Principal } from '#server/platform/principal.ts';

/** Whose gifts a caller may see with their givers. */
export interface GiverVisibility {
  anywhere: boolean;
  at(place: Place): boolean;
  /** The same, for the rows of a table that records places. */
  where(table: PlaceColumns): SQL;
  /** The same, for rows that only name their church. */
  whereNow(churchId: PgColumn): SQL;
}

/** A role, or a special rule that names a church, opens or shuts all that lies under that church. */
export function giverVisibilityOf({ user, ability }: Principal): GiverVisibility {
  const grant = 'Giver:CanView';
  const named = user.ability
    .flatMap(({ subject, conditions }) =>
      subject === 'Giver' && conditions ? Object.values<string>(conditions) : [],
    )
    .filter((each) => z.guid().safeParse(each).success);
  const allowed = named.filter((_id) => ability.can(grant, { _id, church_line: [_id] }));
  const denied = named.filter((each) => !allowed.includes(each));
  const everywhere = ability.can(grant);
  const condition = (under: (churchId: string) => SQL): SQL => {
    const underAny = (ids: string[]): SQL => or(...ids.map(under)) ?? sql`false`;
    return sql`(${everywhere ? sql`true` : underAny(allowed)} and not ${underAny(denied)})`;
  };
  return {
    anywhere: everywhere || allowed.length > 0,
    at(place) {
      const line = idsOfPlace(place);
      return (
        (everywhere || allowed.some((id) => line.includes(id))) &&
        !denied.some((id) => line.includes(id))
      );
    },
    where: ({ churchId, districtId, areaId, hqId }) =>
      condition(
        (id) =>
          sql`coalesce(${id}::uuid in (${churchId}, ${districtId}, ${areaId}, ${hqId}), false)`,
      ),
    whereNow: (churchId) => condition((id) => sql`(${churchId} in ${subtreeOf(id)})`),
  };
}
