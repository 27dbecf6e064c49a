import { and, eq, gte, sql, type SQL } from 'drizzle-orm';
import type { Figures } from '#common/api/church-fields.ts';
import type { ChurchLevel } from '#common/church-levels.ts';
import { isCurrency, type Currency } from '#common/money/currencies.ts';
import { sum } from '#common/money/split.ts';
import { queryRows, type Db } from '../../db/database.ts';
import { refuseBackwards, type DayRange } from '../../lists/filters.ts';
import { inReach, type Reach } from '../churches/reach.ts';
import type { Church } from '../churches/tables.ts';
import { ledgerGivers, ledgerTotals } from './tables.ts';

export interface TotalsFilter extends DayRange {
  offering_type_id?: string;
  method?: string;
}

export type FigureRow = Figures & { currency: Currency; key: string | null };

export type Balances = {
  currency: Currency;
  paid_out_minor: number;
  unsettled_minor: number;
  refunds_owed_minor: number;
};

export const NO_FIGURES: Figures = {
  gift_count: 0,
  received_minor: 0,
  refunded_minor: 0,
  giving_minor: 0,
  covered_fees_minor: 0,
  fees_minor: 0,
  net_minor: 0,
};

export const TOTAL_KEYS = {
  none: sql`null`,
  type: sql`offering_type_id`,
  day: sql`posted_day`,
  week: sql`posted_day - extract(dow from posted_day)::int`,
  month: sql`date_trunc('month', posted_day::timestamp)::date`,
  method: sql`method`,
  church: sql`branch_id`,
};
export type TotalKey = keyof typeof TOTAL_KEYS;

const FACTS = sql`posted_day, currency, kind, account, offering_type_id, method`;
const AMOUNTS = sql`amount_minor, line_count, entry_count`;
const BRANCH_UNDER: Record<ChurchLevel, SQL> = {
  hq: sql`coalesce(area_id, church_id)`,
  area: sql`coalesce(district_id, church_id)`,
  district: sql`church_id`,
  assembly: sql`church_id`,
};

/** The day totals of a reach. What has not been rolled up yet is added, so they are never behind. */
function totalsIn(reach: Reach, byBranch: boolean): SQL {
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
  const unrolled = sql`amount_minor - rolled_minor, line_count - rolled_count, entry_count - rolled_entries`;
  return sql`${rolled} union all ${own(unrolled)} and line_count <> rolled_count`;
}

function total(condition: SQL, column = sql`amount_minor`): SQL {
  return sql`coalesce(sum(${column}) filter (where ${condition}), 0)::bigint`;
}

/** The one definition of a church's figures, over day totals or over single lines. */
function sumFigures(
  db: Db,
  source: SQL,
  key: SQL,
  filter: TotalsFilter,
  byType: boolean,
): Promise<FigureRow[]> {
  refuseBackwards(filter);
  const { from, to, method, offering_type_id: typeId } = filter;
  const where = and(
    sql`kind in ('gift', 'gift_refund')`,
    from === undefined ? undefined : sql`posted_day >= ${from}`,
    to === undefined ? undefined : sql`posted_day <= ${to}`,
    method === undefined ? undefined : sql`method = ${method}`,
    typeId === undefined ? undefined : sql`offering_type_id = ${typeId}`,
  );
  const received = sql`kind = 'gift' and account = 'giving'`;
  const giftCount =
    byType || typeId !== undefined
      ? total(received, sql`line_count`)
      : total(sql`kind = 'gift'`, sql`entry_count`);
  return queryRows<FigureRow>(
    db,
    sql`select currency, (${key})::text as key, ${giftCount} as gift_count,
        -${total(received)} as received_minor,
        ${total(sql`kind = 'gift_refund' and account = 'giving'`)} as refunded_minor,
        -${total(sql`account = 'giving'`)} as giving_minor,
        -${total(sql`account = 'covered_fees'`)} as covered_fees_minor,
        ${total(sql`account in ('gateway_fees', 'platform_fees')`)} as fees_minor,
        -${total(sql`account in ('giving', 'covered_fees', 'gateway_fees', 'platform_fees')`)} as net_minor
      from (${source}) totals where ${where} group by 1, 2 order by 1, 2`,
  );
}

export async function readFigures(
  db: Db,
  reach: Reach,
  key: TotalKey,
  filter: TotalsFilter,
): Promise<FigureRow[]> {
  const rows = await sumFigures(
    db,
    totalsIn(reach, key === 'church'),
    TOTAL_KEYS[key],
    filter,
    key === 'type',
  );
  return rows.filter((row) => key !== 'type' || row.key !== null || row.covered_fees_minor !== 0);
}

/** Each of some gifts' part in the figures, keyed by its id. */
export function readGiftFigures(
  db: Db,
  giftIds: string[],
  filter: TotalsFilter,
): Promise<FigureRow[]> {
  const lines = sql`select subject_id, ${FACTS}, amount_minor, 1 as line_count, (position = 0)::int as entry_count
    from ledger_entries join ledger_lines on entry_id = id where subject_id in ${giftIds}`;
  return sumFigures(db, lines, sql`subject_id`, filter, false);
}

export function addFigures(rows: readonly Figures[]): Figures {
  const added = { ...NO_FIGURES };
  for (const name of Object.keys(added) as (keyof Figures)[])
    added[name] = sum(rows.map((row) => row[name]));
  return added;
}

/** What the gateway holds for the church and what the church owes it are one account, told apart by kind. */
export function readBalances(db: Db, reach: Reach): Promise<Balances[]> {
  const held = sql`account = 'gateway_balance'`;
  const ofRefunds = sql`kind in ('gift_refund', 'owed_back_refund', 'refund_deduction')`;
  return queryRows<Balances>(
    db,
    sql`select currency, ${total(sql`account = 'bank'`)} as paid_out_minor,
        ${total(sql`${held} and not ${ofRefunds}`)} as unsettled_minor,
        -${total(sql`${held} and ${ofRefunds}`)} as refunds_owed_minor
      from (${totalsIn(reach, false)}) totals
      where account in ('bank', 'gateway_balance') group by currency order by currency`,
  );
}

/** Day by day, those who gave for the first time in each period, from a day on. */
export function readNewGivers(
  db: Db,
  churchId: string,
  from: string,
): Promise<(typeof ledgerGivers.$inferSelect)[]> {
  return db
    .select()
    .from(ledgerGivers)
    .where(and(eq(ledgerGivers.churchId, churchId), gte(ledgerGivers.postedDay, from)));
}

export function balancesIn(currency: Currency, all: Balances[]): Balances {
  return (
    all.find((each) => each.currency === currency) ?? {
      currency,
      paid_out_minor: 0,
      unsettled_minor: 0,
      refunds_owed_minor: 0,
    }
  );
}

/** A church's own currency, and then the others among some rows. Money owed back may be in none of ours. */
export function currenciesOf(church: Church, rows: readonly { currency: string }[]): Currency[] {
  return [...new Set([church.currency, ...rows.map((row) => row.currency).toSorted()])].filter(
    isCurrency,
  );
}
