import { and, eq, not, sql, type SQL } from 'drizzle-orm';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { ledgerRollups, ledgerTotals, UNROLLED } from './tables/ledger.ts';

export const FACTS = sql`posted_day, currency, kind, account, offering_type_id, method`;
const AMOUNTS = sql`amount_minor, line_count, entry_count`;
const NOT_CARRIED = sql`amount_minor - rolled_minor as amount_minor, line_count - rolled_count as line_count,
  entry_count - rolled_entries as entry_count`;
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

/** Where some day totals are to be found. */
interface Sources {
  /** Which of the roll-ups, if any. Each is its own branch. */
  rolledUp?: SQL;
  /** The day totals that those do not hold, or not yet. */
  rest: SQL;
}

function notCarried(branch: SQL, under: SQL | undefined): SQL {
  return dayTotals(NOT_CARRIED, branch, and(under, UNROLLED));
}

/** Every headquarters, and the churches under none. Its branches are areas, and those that stand alone. */
function allSources(byBranch: boolean): Sources {
  const alone = dayTotals(
    AMOUNTS,
    sql`coalesce(area_id, district_id, church_id)`,
    sql`hq_id is null`,
  );
  const ofHeadquarters = sql`church_id = any(array${HEADQUARTERS})`;
  if (!byBranch)
    return {
      rolledUp: ofHeadquarters,
      rest: sql`${notCarried(sql`hq_id`, sql`hq_id is not null`)} union all ${alone}`,
    };
  return {
    rolledUp: sql`parent_id = any(array${HEADQUARTERS})`,
    rest: sql`${notCarried(sql`area_id`, sql`hq_id <> church_id`)}
      union all ${dayTotals(AMOUNTS, sql`church_id`, ofHeadquarters)} union all ${alone}`,
  };
}

/** For the churches in scope, or with no scope for every church. */
export function sourcesInScope(churchScope: ChurchScope | null, byBranch: boolean): Sources {
  if (!churchScope) return allSources(byBranch);
  const { church, through } = churchScope;
  const placed = inChurchScope(ledgerTotals, churchScope);
  const branch = BRANCH_UNDER[church.level];
  if (church.level === 'assembly' || (church.level === 'district' && byBranch))
    return { rest: dayTotals(AMOUNTS, branch, placed) };

  const seen = through
    ? eq(through.level === 'hq' ? sql`hq_id` : sql`parent_id`, through.id)
    : undefined;
  if (!byBranch)
    return { rolledUp: and(sql`church_id = ${church.id}`, seen), rest: notCarried(branch, placed) };
  const own = eq(ledgerTotals.churchId, church.id);
  return {
    rolledUp: and(sql`parent_id = ${church.id}`, seen),
    rest: sql`${notCarried(branch, and(placed, not(own)))} union all ${dayTotals(AMOUNTS, branch, and(placed, own))}`,
  };
}

/** The day totals of the churches in scope. What has not been rolled up yet is added, so they are never behind. */
export function dayTotalsInScope(churchScope: ChurchScope | null, byBranch: boolean): SQL {
  const { rolledUp, rest } = sourcesInScope(churchScope, byBranch);
  return rolledUp
    ? sql`select ${FACTS}, ${AMOUNTS}, church_id as branch_id from ${ledgerRollups} where ${rolledUp} union all ${rest}`
    : rest;
}
