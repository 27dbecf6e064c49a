import { sql } from 'drizzle-orm';
import { isTitheMonthAccepted } from '#common/giving/tithe-months.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';

export function assertTitheMonths(months: string[] | undefined, day: string, field: string): void {
  if (months?.some((month) => !isTitheMonthAccepted(month, day)))
    throw new ApiError('month_out_of_range', { field });
}

const readTithes = lookup(
  { typeIds: 'uuid[]' },
  { id: offeringTypes.id },
  ({ typeIds }) => sql`from ${offeringTypes} where id = any(${typeIds}) and is_tithe`,
);

export async function titheTypesAmong(db: Db, typeIds: string[]): Promise<string[]> {
  return typeIds.length === 0
    ? []
    : idsOf(await readTithes(db, { typeIds: [...new Set(typeIds)] }));
}

/**
 * The months that a gift keeps. With no tithe among its types it keeps none, and is not refused:
 * a type may stop being a tithe while the gift waits on a phone.
 */
export function keptTitheMonths(months: string[] | undefined, hasTithe: boolean): string[] | null {
  return hasTithe && months?.length ? months.toSorted() : null;
}

/** `keptTitheMonths` for a gift to these types. */
export async function titheMonthsToStore(
  db: Db,
  months: string[] | undefined,
  typeIds: string[],
): Promise<string[] | null> {
  const tithes = await titheTypesAmong(db, months?.length ? typeIds : []);
  return keptTitheMonths(months, tithes.length > 0);
}
