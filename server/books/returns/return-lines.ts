import { sql } from 'drizzle-orm';
import { RETURN_FIGURES, type ReturnFigures } from '#common/books/returns/figures.ts';
import { RECEIVER_LEVELS } from '#common/books/returns/shares.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { sum } from '#common/platform/money/split.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { returnLines, type StoredReturn } from '../core/tables/returns.ts';
import { receiverAt, type FullPlace } from './assembly.ts';

export type ReturnLine = FullPlace & ReturnFigures & { offeringTypeId: string | null };

export const GIVING = sql`cash_minor + online_minor + paper_minor`;

/** Every figure of a return, summed over some of `return_lines`. */
export const FIGURE_SUMS = sql.join(
  RETURN_FIGURES.map((name) => {
    const column = sql.identifier(`${name}_minor`);
    const value =
      name === 'giving' ? GIVING : name === 'shared' ? sql`${GIVING} - fees_minor` : column;
    return sql`coalesce(sum(${value}), 0)::bigint as ${column}`;
  }),
  sql`, `,
);

export async function signedLines(
  db: Db,
  returnIds: string[],
): Promise<(ReturnLine & { month: string })[]> {
  if (returnIds.length === 0) return [];
  return queryRows(
    db,
    sql`select month, church_id as "churchId", district_id as "districtId", area_id as "areaId",
        hq_id as "hqId", offering_type_id as "offeringTypeId", ${FIGURE_SUMS}
      from return_lines where return_id in ${returnIds} group by 1, 2, 3, 4, 5, 6`,
  );
}

export async function storeLines(
  tx: Db,
  { id, month }: StoredReturn,
  currency: Currency,
  lines: ReturnLine[],
): Promise<void> {
  await tx.insert(returnLines).values(
    lines.map((line) => ({
      returnId: id,
      month,
      currency,
      churchId: line.churchId,
      districtId: line.districtId,
      areaId: line.areaId,
      hqId: line.hqId,
      offeringTypeId: line.offeringTypeId,
      cashMinor: line.cash_minor,
      onlineMinor: line.online_minor,
      paperMinor: line.paper_minor,
      feesMinor: line.fees_minor,
      assemblyMinor: line.assembly_minor,
      districtMinor: line.district_minor,
      areaMinor: line.area_minor,
      hqMinor: line.hq_minor,
    })),
  );
}

/** What some lines come to for each receiver, from the district up. */
export function duesOf(lines: ReturnLine[]): { receiverId: string; amountMinor: number }[] {
  return RECEIVER_LEVELS.flatMap((level) =>
    [...groupBy(lines, (line) => receiverAt(line, level))].map(([receiverId, own]) => ({
      receiverId,
      amountMinor: sum(own.map((line) => line[`${level}_minor`])),
    })),
  );
}
