import { and, eq, inArray, not, or, sql, type SQL } from 'drizzle-orm';
import type { StatsBlock } from '#common/api/church-figures.ts';
import type { ChurchPlan, PlanFilters } from '#common/api/church-plans.ts';
import { groupBy } from '#common/group-by.ts';
import type { Currency } from '#common/money/currencies.ts';
import { sum } from '#common/money/split.ts';
import type { Frequency } from '#common/recurring/plans.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow, queryRows, type Db } from '../../db/database.ts';
import { amongNamed, onlyWhere } from '../../lists/among.ts';
import { equals, everyWord } from '../../lists/filters.ts';
import type { Listing, Search } from '../../lists/listing.ts';
import type { Principal } from '../../principal.ts';
import { accounts } from '../accounts/tables.ts';
import { subtreeOf } from '../churches/find-church.ts';
import type { Reach } from '../churches/reach.ts';
import { atChurchesFound, atChurchNamed } from '../churches/search-churches.ts';
import { withoutPayer } from '../payments/describe-payment.ts';
import { people, rollEntries } from '../people/tables.ts';
import { describePlans } from '../recurring/describe-plans.ts';
import { plans } from '../recurring/tables.ts';
import { giverSightOf, type GiverSight } from './giver-sight.ts';

const TIMES_A_YEAR: Record<Frequency, number> = {
  weekly: 52,
  fortnightly: 26,
  monthly: 12,
  quarterly: 4,
  yearly: 1,
};

/** A period waits for its retry only while its gift stays failed: any change brings `look_at` forward. */
const TROUBLED = sql`(select id from plans where status = 'paused' and problem is not null
  union select own.id from plan_periods due join plans own on own.id = due.plan_id
    where due.look_at = due.retry_at and own.status = 'active')`;
const IN_TROUBLE = sql`(${plans.id} in ${TROUBLED})`;

/** A recurring offering is about the future, so it goes with its church's place today. */
function underChurch(reach: Reach | null): SQL | undefined {
  return reach ? sql`${plans.churchId} in ${subtreeOf(reach.church.id)}` : undefined;
}

async function showPlans(
  ctx: LocalContext,
  ids: string[],
  sight: GiverSight,
): Promise<ChurchPlan[]> {
  const rows = await ctx.db
    .select({
      id: plans.id,
      name: people.name,
      number: rollEntries.memberNumber,
      seen: sql<boolean>`${sight.whereNow(plans.churchId)}`,
      inTrouble: sql<boolean>`${IN_TROUBLE}`,
    })
    .from(plans)
    .innerJoin(accounts, eq(accounts.id, plans.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(
      rollEntries,
      and(eq(rollEntries.personId, people.id), eq(rollEntries.churchId, plans.churchId)),
    )
    .where(inArray(plans.id, ids));
  return (await describePlans(ctx, ids)).map(({ method, history, note, ...shown }) => {
    const { name, number, seen, inTrouble } = onlyRow(rows.filter(({ id }) => id === shown._id));
    const named = seen && !shown.anonymous;
    return {
      ...shown,
      note: named ? note : undefined,
      method: {
        ...withoutPayer(method),
        ...(named && { phone_masked: method.phone_masked, card: method.card }),
      },
      giver: named ? { name, member_number: number, is_member: true } : null,
      in_trouble: inTrouble,
      retry_at: history.find((period) => period.retry_at)?.retry_at,
      last_paid_day: history.find(({ outcome }) => outcome === 'success')?.day ?? null,
    };
  });
}

export function churchPlanListing(
  ctx: LocalContext,
  principal: Principal,
  reach: Reach | null,
  { status, in_trouble: inTrouble, q, sort }: PlanFilters,
): Listing<ChurchPlan> {
  const sight = giverSightOf(principal);
  const named = and(sight.whereNow(plans.churchId), not(plans.anonymous));
  const searchFor = (words: string): Search => ({
    anywhere: everyWord(words, (pattern) =>
      or(
        atChurchNamed(plans.churchId, pattern),
        and(
          named,
          sql`(select search_name from accounts a where a.id = ${plans.accountId}) like ${pattern}`,
        ),
      ),
    ),
    indexed: async () => [
      await atChurchesFound(ctx.db, plans.churchId, words),
      sight.anywhere
        ? onlyWhere(await amongNamed(ctx.db, plans.accountId, accounts, words), named)
        : undefined,
    ],
  });
  return {
    table: plans,
    scope: underChurch(reach),
    filter: and(
      equals(plans.status, status),
      inTrouble === undefined ? undefined : sql`${IN_TROUBLE} = ${inTrouble}`,
    ),
    search: q ? searchFor(q) : undefined,
    order: sort
      ? { key: plans.givingMinor, descending: sort === '-amount' }
      : {
          first: IN_TROUBLE,
          key: plans.createdAt,
          descending: true,
        },
    load: (ids) => showPlans(ctx, ids, sight),
  };
}

export async function readRecurringIncome(
  db: Db,
  reach: Reach | null,
): Promise<(StatsBlock['recurring'] & { currency: Currency })[]> {
  const under = underChurch(reach) ?? sql`true`;
  const rows = await queryRows<{
    currency: Currency;
    frequency: Frequency;
    active: number;
    troubled: number;
    minor: number;
  }>(
    db,
    sql`select currency, frequency, count(*) as active, 0 as troubled, sum(giving_minor)::bigint as minor
      from ${plans} where ${under} and status = 'active' group by 1, 2
      union all
      select currency, frequency, 0, count(*), 0 from ${plans} where ${under} and ${IN_TROUBLE} group by 1, 2`,
  );
  return [...groupBy(rows, (row) => row.currency)].map(([currency, own]) => ({
    currency,
    active_count: sum(own.map((row) => row.active)),
    trouble_count: sum(own.map((row) => row.troubled)),
    monthly_minor: Math.round(sum(own.map((row) => row.minor * TIMES_A_YEAR[row.frequency])) / 12),
  }));
}
