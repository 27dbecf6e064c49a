import { sql, type SQL } from 'drizzle-orm';
import type { ChurchLevel } from '#common/church-levels.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import { ledgerTotals } from './tables.ts';

export const FACTS = sql`posted_day, currency, kind, account, offering_type_id, method`;
const AMOUNTS = sql`amount_minor, line_count, entry_count`;
const UNROLLED = sql`amount_minor - rolled_minor, line_count - rolled_count, entry_count - rolled_entries`;
const BRANCH_UNDER: Record<ChurchLevel, SQL> = {
  hq: sql`coalesce(area_id, church_id)`,
  area: sql`coalesce(district_id, church_id)`,
  district: sql`church_id`,
  assembly: sql`church_id`,
};

/** Every headquarters' roll-up, and the churches under none. Its branches are areas, and those that stand alone. */
function allTotals(byBranch: boolean): SQL {
  const ofHeadquarters = sql`church_id in (select id from churches where parent_id is null and level = 'hq')`;
  const rolled = byBranch
    ? sql`select ${FACTS}, ${AMOUNTS}, branch_id from ledger_branches where ${ofHeadquarters}`
    : sql`select ${FACTS}, ${AMOUNTS}, church_id as branch_id from ledger_rollups where ${ofHeadquarters}`;
  return sql`${rolled}
    union all select ${FACTS}, ${UNROLLED}, ${BRANCH_UNDER.hq} from ledger_totals
      where hq_id is not null and line_count <> rolled_count
    union all select ${FACTS}, ${AMOUNTS}, coalesce(area_id, district_id, church_id) from ledger_totals
      where hq_id is null`;
}

/** The day totals of a reach, or without one of every church. What has not been rolled up yet is added, so they are never behind. */
export function totalsIn(reach: Reach | null, byBranch: boolean): SQL {
  if (!reach) return allTotals(byBranch);
  const { church, through } = reach;
  const own = (amounts: SQL): SQL =>
    sql`select ${FACTS}, ${amounts}, ${BRANCH_UNDER[church.level]} as branch_id from ${ledgerTotals} where ${inReach(ledgerTotals, reach)}`;
  // An area under its headquarters is too large to sum from its churches' own totals.
  const asBranch = church.level === 'area' && through !== null && !byBranch;
  if (church.level === 'assembly' || (through !== null && !asBranch)) return own(AMOUNTS);

  const ofBranches = through
    ? sql`church_id = ${through.id} and branch_id = ${church.id}`
    : sql`church_id = ${church.id}`;
  const rolled =
    asBranch || byBranch
      ? sql`select ${FACTS}, ${AMOUNTS}, branch_id from ledger_branches where ${ofBranches}`
      : sql`select ${FACTS}, ${AMOUNTS}, church_id as branch_id from ledger_rollups where church_id = ${church.id}`;
  return sql`${rolled} union all ${own(UNROLLED)} and line_count <> rolled_count`;
}
