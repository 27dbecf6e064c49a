import { and, eq, inArray, notInArray } from 'drizzle-orm';
import {
  MAX_COUNT_LINES,
  maxLineMinor,
  totalsOf,
  type CountLine,
  type CountSheet,
} from '#common/books/counts/sheet.ts';
import { isOfferedAt } from '#server/churches/core/accepted-types.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { assertTitheMonths } from '#server/giving/core/tithe-months.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { counts } from '../core/tables/counts.ts';
import { findCount } from './count-store.ts';

/** A type that was archived while the count waited on a phone still holds. None can be deleted until the transaction ends. */
export async function refuseUnknownTypes(
  tx: Db,
  churchId: string,
  lines: CountLine[],
): Promise<void> {
  const named = [...new Set(lines.map((line) => line.offering_type_id))];
  const known = await tx
    .select({ id: offeringTypes.id })
    .from(offeringTypes)
    .where(and(inArray(offeringTypes.id, named), isOfferedAt(churchId)))
    .for('key share');
  const index = lines.findIndex((line) => !known.some(({ id }) => id === line.offering_type_id));
  if (index >= 0)
    throw new ApiError('offering_type_not_accepted', { field: `lines.${index}.offering_type_id` });
}

/** Holds for a draft too, so that every sum of a stored count is exact. */
export function refuseHugeAmounts({ currency }: Church, sheet: CountSheet): void {
  const most = maxLineMinor(currency);
  const index = sheet.lines.findIndex((line) => line.amount_minor > most);
  if (index >= 0) throw new ApiError('amount_too_large', { field: `lines.${index}.amount_minor` });
  if (totalsOf(sheet).counted_minor > most * MAX_COUNT_LINES)
    throw new ApiError('amount_too_large', { field: 'cash' });
}

/** All that must hold before anyone signs. */
export async function refuseUnfinished(tx: Db, church: Church, sheet: CountSheet): Promise<void> {
  if (sheet.lines.length === 0) throw new ApiError('count_empty', { field: 'lines' });
  if (totalsOf(sheet).difference_minor !== 0 && sheet.difference_reason === '')
    throw new ApiError('difference_unexplained', { field: 'difference_reason' });
  await refuseUnknownTypes(tx, church.id, sheet.lines);
  for (const [index, line] of sheet.lines.entries())
    assertTitheMonths(line.tithe_months, sheet.day, `lines.${index}.tithe_months`);
  if (sheet.replaces_id === undefined) return;
  const replaced = await findCount(tx, sheet.replaces_id);
  if (replaced?.churchId !== church.id || replaced.status !== 'reversed')
    throw new ApiError('count_not_found', { field: 'replaces_id' });
  // Two phones can each start a correction before either has sent it.
  const signed = and(
    eq(counts.churchId, church.id),
    eq(counts.replacesId, replaced.id),
    notInArray(counts.status, ['draft', 'withdrawn']),
  );
  if ((await tx.$count(counts, signed)) > 0)
    throw new ApiError('count_replaced', { field: 'replaces_id' });
}
