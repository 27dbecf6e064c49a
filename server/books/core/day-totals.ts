import { and, eq, not, sql, type SQL } from 'drizzle-orm';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { ledgerRollups, ledgerTotals, UNROLLED } from './tables/ledger.ts';

export const FACTS = sql`posted_day, currency, kind, account, offering_type_id, method`;
const AMOUNTS = sql`amount_minor, line_count, entry_count`;
const NOT_CARRIED = sql`amount_minor - rolled_minor, line_count - rolled_count, entry_count - rolled_entries`;
const BRANCH_UNDER: Record<ChurchLevel, SQL> = {
  hq: sql`coalesce(area_id, church_id)`,
  area: sql`coalesce(district_id, church_id)`,
  district: sql`church_id`,
  assembly: sql`church_id`,
};

const HEADQUARTERS = sql`(select id from churches where parent_id is null and level = 'hq')`;

function dayTotals(amounts: SQL, branch: SQL, where: SQL | undefined): SQL {
  return sql`select ${FACTS}, ${amounts}, ${branch} as branch_id from ${ledgerTotals} where ${where}`;
}

/** Roll-ups, each as its own branch, with what has not been carried into them yet. */
function rolledUp(which: SQL | undefined, branch: SQL, under: SQL | undefined): SQL {
  return sql`select ${FACTS}, ${AMOUNTS}, church_id as branch_id from ${ledgerRollups} where ${which}
    union all ${dayTotals(NOT_CARRIED, branch, and(under, UNROLLED))}`;
}

/** Every headquarters, and the churches under none. Its branches are areas, and those that stand alone. */
function allTotals(byBranch: boolean): SQL {
  const alone = dayTotals(
    AMOUNTS,
    sql`coalesce(area_id, district_id, church_id)`,
    sql`hq_id is null`,
  );
  const ofHeadquarters = sql`church_id = any(array${HEADQUARTERS})`;
  if (!byBranch)
    return sql`${rolledUp(ofHeadquarters, sql`hq_id`, sql`hq_id is not null`)} union all ${alone}`;
  return sql`${rolledUp(sql`parent_id = any(array${HEADQUARTERS})`, sql`area_id`, sql`hq_id <> church_id`)}
    union all ${dayTotals(AMOUNTS, sql`church_id`, ofHeadquarters)} union all ${alone}`;
}

/** The day totals of the churches in scope, or with no scope of every church. What has not been rolled up yet is added, so they are never behind. */
export function dayTotalsInScope(churchScope: ChurchScope | null, byBranch: boolean): SQL {
  if (!churchScope) return allTotals(byBranch);
  const { church, through } = churchScope;
  const placed = inChurchScope(ledgerTotals, churchScope);
  const branch = BRANCH_UNDER[church.level];
  if (church.level === 'assembly' || (church.level === 'district' && byBranch))
    return dayTotals(AMOUNTS, branch, placed);

  const { churchId, parentId, hqId } = ledgerRollups;
  const seen = through ? eq(through.level === 'hq' ? hqId : parentId, through.id) : undefined;
  if (!byBranch) return rolledUp(and(eq(churchId, church.id), seen), branch, placed);
  const own = eq(ledgerTotals.churchId, church.id);
  return sql`${rolledUp(and(eq(parentId, church.id), seen), branch, and(placed, not(own)))}
    union all ${dayTotals(AMOUNTS, branch, and(placed, own))}`;
}
