import { and, eq, inArray } from 'drizzle-orm';
import { isTitheMonthAccepted } from '#common/giving/tithe-months.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';

export function assertTitheMonths(months: string[] | undefined, day: string, field: string): void {
  if (months?.some((month) => !isTitheMonthAccepted(month, day)))
    throw new ApiError('month_out_of_range', { field });
}

/**
 * The months that a gift to these types keeps. With no tithe among them it keeps none, and is
 * not refused: a type may stop being a tithe while the gift waits on a phone.
 */
export async function titheMonthsToStore(
  db: Db,
  months: string[] | undefined,
  typeIds: string[],
): Promise<string[] | null> {
  if (!months?.length) return null;
  const tithes = and(inArray(offeringTypes.id, typeIds), eq(offeringTypes.isTithe, true));
  return (await db.$count(offeringTypes, tithes)) > 0 ? months.toSorted() : null;
}
