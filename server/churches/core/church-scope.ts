import { and, eq, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { getChurch, idsOfPlace, ancestryOf, type Place } from './find-church.ts';
import type { Church } from './tables/churches.ts';

/** What a staff call is about: one church, and all that was under it when each thing happened. */
export interface ChurchScope {
  church: Church;
  /**
   * The church above through which the caller gets there, if they hold no role at it. What it
   * received while it lay elsewhere in the tree is not theirs to see.
   */
  through: { id: string; level: ChurchLevel } | null;
}

export type PlaceColumns = Record<keyof Place, PgColumn>;

const PLACE_KEYS = {
  assembly: 'churchId',
  district: 'districtId',
  area: 'areaId',
  hq: 'hqId',
} as const;

/** The rows of a table whose recorded place is in scope. With no scope, as in the console, all rows. */
export function inChurchScope(
  table: PlaceColumns,
  churchScope: ChurchScope | null,
): SQL | undefined {
  if (!churchScope) return undefined;
  const { church, through } = churchScope;
  return and(
    eq(table[PLACE_KEYS[church.level]], church.id),
    through ? eq(table[PLACE_KEYS[through.level]], through.id) : undefined,
  );
}

function ownChurchId({ user, ability }: Principal, grant: Grant): string | undefined {
  const held = user.roles
    .flatMap(({ church }) => church?._id ?? [])
    .filter((id) => ability.can(grant, { _id: id, church_line: [id] }));
  return held.find((id) => id === user.church?._id) ?? held[0];
}

/** A church that the caller may not access is refused as not found, to hide that it exists. */
export async function requireChurchScope(
  db: Db,
  principal: Principal,
  grant: Grant,
  churchId: string | undefined,
): Promise<ChurchScope> {
  const { ability } = principal;
  const id = churchId ?? ownChurchId(principal, grant);
  const line = id === undefined ? [] : await ancestryOf(db, id);
  if (id === undefined || !ability.can(grant, { _id: id, church_line: idsOf(line) })) {
    throw new ApiError('church_not_found', { field: 'church_id' });
  }
  const holdsAt = (at: string): boolean => ability.can(grant, { _id: id, church_line: [at] });
  return {
    church: await getChurch(db, id),
    through: holdsAt(id) ? null : (line.find((above) => holdsAt(above.id)) ?? null),
  };
}

/** `requireChurchScope` for routes that all need one grant. */
export function churchScopeFinder(
  db: Db,
  grant: Grant,
): (caller: SignedInCaller, churchId?: string) => Promise<ChurchScope> {
  return ({ principal }, churchId) => requireChurchScope(db, principal, grant, churchId);
}

/** Whether a grant holds for one record, by its recorded place, and under the church named if one is. */
export function canAccessRecord(
  { ability }: Principal,
  grant: Grant,
  record: Place & { id: string },
  churchId?: string,
): boolean {
  const line = idsOfPlace(record);
  return (
    (churchId === undefined || line.includes(churchId)) &&
    ability.can(grant, { _id: record.id, church_line: line })
  );
}
