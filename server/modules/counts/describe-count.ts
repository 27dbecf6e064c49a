import { and, asc, eq, inArray, ne, or, sql } from 'drizzle-orm';
import type { CountDetail } from '#common/api/count-fields.ts';
import { looksLikeSettlement, SETTLEMENT_LOOKS_BACK_DAYS } from '#common/counts/sheet.ts';
import { addDays } from '#common/days.ts';
import { ApiError } from '../../api-error.ts';
import type { Db } from '../../db/database.ts';
import type { Principal } from '../../principal.ts';
import { giverSightOf } from '../church-gifts/giver-sight.ts';
import { isFor } from '../offering-types/accepted-types.ts';
import { offeringTypes } from '../offering-types/tables.ts';
import { COUNTING, isPosted, nameAccounts } from './count-store.ts';
import { loadCounts } from './list-counts.ts';
import { linesWithGivers } from './name-givers.ts';
import { worksAt } from './own-church.ts';
import { counts, type Count } from './tables.ts';
import { payoutsWithin } from './wallet-ids.ts';

/** A counter sees who gave while a count is open, and afterwards only in those that they signed. */
export function seesGivers(principal: Principal, count: Count): boolean {
  const isOpen = count.status === 'draft' || count.status === 'submitted';
  const signed = [count.firstBy, count.secondBy].includes(principal.user._id);
  return (
    giverSightOf(principal).at(count) ||
    (worksAt(principal, COUNTING, count.churchId) && (isOpen || signed))
  );
}

/** Two counters may each enter the same offering on their own phone. Only they can tell, so it is not refused. */
async function findTwin(db: Db, count: Count): Promise<string | undefined> {
  if (count.status !== 'submitted') return undefined;
  const [twin] = await db
    .select({ id: counts.id })
    .from(counts)
    .where(
      and(
        eq(counts.churchId, count.churchId),
        eq(counts.day, count.day),
        ne(counts.id, count.id),
        inArray(counts.status, ['submitted', 'confirmed']),
        or(
          sql`lower(${counts.service}) = lower(${count.service})`,
          sql`(${counts.totals}->>'giving_minor')::bigint = ${count.totals.giving_minor}`,
        ),
      ),
    )
    .limit(1);
  return twin?.id;
}

export async function describeCount(
  db: Db,
  count: Count,
  principal: Principal,
): Promise<CountDetail> {
  const { id, churchId, day, reversedBy, reversedAt } = count;
  const named = seesGivers(principal, count);
  const lines = named
    ? await linesWithGivers(db, count)
    : count.lines.map(({ kind, offering_type_id, amount_minor }) => ({
        kind,
        offering_type_id,
        amount_minor,
      }));
  const payouts = await payoutsWithin(db, churchId, {
    from: addDays(day, -SETTLEMENT_LOOKS_BACK_DAYS),
    to: day,
  });
  const suspect = count.lines.map((line) => looksLikeSettlement(line, day, payouts));
  const types = await db
    .select({ _id: offeringTypes.id, names: offeringTypes.names })
    .from(offeringTypes)
    .where(
      and(
        inArray(offeringTypes.id, [...new Set(lines.map((line) => line.offering_type_id))]),
        isPosted(count) ? undefined : isFor(churchId),
      ),
    );
  const [shown] = await loadCounts(db, [id]);
  if (!shown) throw new ApiError('count_not_found');
  const [correction] = await db
    .select({ id: counts.id })
    .from(counts)
    .where(
      and(eq(counts.churchId, churchId), eq(counts.replacesId, id), ne(counts.status, 'withdrawn')),
    )
    // Of several, only one can have been signed.
    .orderBy(asc(counts.firstAt));
  const nameOf = await nameAccounts(db, [reversedBy]);
  return {
    ...shown,
    // Read together with the lines, so that nobody signs a version that they were not shown.
    ...count.totals,
    version: count.version,
    cash: count.cash,
    lines: lines.map((line, index) => ({
      ...line,
      gift_id: count.giftIds[index],
      like_settlement: suspect[index] || undefined,
    })),
    types,
    difference_reason: count.differenceReason,
    replaces_id: count.replacesId ?? undefined,
    replaced_by: correction?.id,
    twin_id: await findTwin(db, count),
    by_pin: count.byPin,
    pin_refused: count.pinRefused,
    reversal:
      reversedBy && reversedAt
        ? {
            _id: reversedBy,
            name: nameOf(reversedBy),
            at: reversedAt.toISOString(),
            reason: count.reversalReason ?? '',
          }
        : null,
    own_church: worksAt(principal, COUNTING, churchId),
    shows_givers: named,
  };
}
