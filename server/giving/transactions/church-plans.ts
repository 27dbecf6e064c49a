import { and, eq, inArray, not, or, sql, type SQL } from 'drizzle-orm';
import type { StatsBlock } from '#common/books/api/church-figures.ts';
import type { ChurchPlan, PlanFilters } from '#common/giving/api/church-plans.ts';
import type { Frequency } from '#common/giving/recurring/plans.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { sum } from '#common/platform/money/split.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { ancestryOf, subtreeOf } from '#server/churches/core/find-church.ts';
import { atMatchingChurches, atChurchNamed } from '#server/churches/core/search-churches.ts';
import { giverVisibilityOf, type GiverVisibility } from '#server/identity/core/giver-visibility.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people, rollEntries } from '#server/members/core/tables/people.ts';
import { withoutPayer } from '#server/payments/core/describe-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import type { Listing, Search } from '#server/platform/lists/listing.ts';
import { prefetchIdsByName, onlyWhere } from '#server/platform/lists/prefetch-ids.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { plans } from '../core/tables/recurring.ts';
import { pauseByStaff } from '../recurring/change-plan.ts';
import { describePlans, hasShownStatus, STOPPED_BY_DEATH } from '../recurring/describe-plans.ts';
import { lockPlan } from '../recurring/plan-store.ts';

const TIMES_A_YEAR: Record<Frequency, number> = {
  weekly: 52,
  fortnightly: 26,
  monthly: 12,
  quarterly: 4,
  yearly: 1,
};

/** A period waits for its retry only while its gift stays failed: any change brings `look_at` forward. */
const TROUBLED = sql`(select id from plans where status = 'paused' and problem <> 'paused_by_staff'
  union select own.id from plan_periods due join plans own on own.id = due.plan_id
    where due.look_at = due.retry_at and own.status = 'active')`;
/**
 * If an anonymous one stopped as a death was marked, staff would learn whose it is. To them it stops
 * only when its next date has gone by.
 */
const STOPPED: SQL<boolean> = sql`(${STOPPED_BY_DEATH} and (not plans.anonymous or 'missed' is not distinct from
  (select outcome from plan_periods past where past.plan_id = plans.id and outcome <> 'skipped' order by day desc limit 1)))`;
const IN_TROUBLE = sql`(case when ${plans.id} in ${TROUBLED} then not ${STOPPED} else false end)`;

/** A recurring offering is about the future, so it goes with its church's place today. */
function underChurch(churchScope: ChurchScope | null): SQL | undefined {
  return churchScope ? sql`${plans.churchId} in ${subtreeOf(churchScope.church.id)}` : undefined;
}

async function showPlans(
  ctx: LocalContext,
  ids: string[],
  visibility: GiverVisibility,
): Promise<ChurchPlan[]> {
  const rows = await ctx.db
    .select({
      id: plans.id,
      name: people.name,
      number: rollEntries.memberNumber,
      seen: sql<boolean>`${visibility.whereNow(plans.churchId)}`,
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
  return (await describePlans(ctx, ids, STOPPED)).map(({ method, history, note, ...shown }) => {
    const { name, number, seen, inTrouble } = onlyRow(rows.filter(({ id }) => id === shown._id));
    const named = seen && !shown.anonymous;
    return {
      ...shown,
      problem: shown.anonymous && shown.problem === 'giver_died' ? undefined : shown.problem,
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
  churchScope: ChurchScope | null,
  { status, in_trouble: inTrouble, q, sort }: PlanFilters,
): Listing<ChurchPlan> {
  const visibility = giverVisibilityOf(principal);
  const named = and(visibility.whereNow(plans.churchId), not(plans.anonymous));
  const searchFor = (words: string): Search => ({
    anywhere: matchEveryWord(words, (pattern) =>
      or(
        atChurchNamed(plans.churchId, pattern),
        and(
          named,
          sql`(select search_name from accounts a where a.id = ${plans.accountId}) like ${pattern}`,
        ),
      ),
    ),
    indexed: async () => [
      await atMatchingChurches(ctx.db, plans.churchId, words),
      visibility.anywhere
        ? onlyWhere(await prefetchIdsByName(ctx.db, plans.accountId, accounts, words), named)
        : undefined,
    ],
  });
  return {
    table: plans,
    scope: underChurch(churchScope),
    filter: and(
      status && hasShownStatus(status, STOPPED),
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
    load: (ids) => showPlans(ctx, ids, visibility),
  };
}

export async function readRecurringIncome(
  db: Db,
  churchScope: ChurchScope | null,
): Promise<(StatsBlock['recurring'] & { currency: Currency })[]> {
  const under = underChurch(churchScope) ?? sql`true`;
  const stopped = sql`status = 'active' and ${STOPPED}`;
  // Among nearly every plan, one pass through the table is quicker than any index, which the `case` keeps from being used.
  const isStopped =
    !churchScope || churchScope.church.level === 'hq'
      ? sql`case when ${stopped} then ${under} end`
      : and(under, stopped);
  const rows = await queryRows<{
    currency: Currency;
    frequency: Frequency;
    active: number;
    troubled: number;
    minor: number;
  }>(
    db,
    // An index alone sums all that are active. The few that a death has stopped are then taken off.
    sql`select currency, frequency, count(*) as active, 0 as troubled, sum(giving_minor)::bigint as minor
        from ${plans} where ${under} and status = 'active' group by 1, 2
      union all
      select currency, frequency, -count(*), 0, -sum(giving_minor)::bigint
        from ${plans} where ${isStopped} group by 1, 2
      union all
      select currency, frequency, 0, count(*), 0
        from ${plans} where ${under} and id in ${TROUBLED} and not ${STOPPED} group by 1, 2`,
  );
  const incomes = [...groupBy(rows, (row) => row.currency)].map(([currency, own]) => ({
    currency,
    active_count: sum(own.map((row) => row.active)),
    trouble_count: sum(own.map((row) => row.troubled)),
    monthly_minor: Math.round(sum(own.map((row) => row.minor * TIMES_A_YEAR[row.frequency])) / 12),
  }));
  return incomes.filter((each) => each.active_count + each.trouble_count > 0);
}

/** Another church's plan is refused as not found. */
export async function pauseAuthorizedPlan(
  ctx: PaymentContext,
  id: string,
  { principal, address }: SignedInCaller,
): Promise<ChurchPlan> {
  const [plan] = await ctx.db.select().from(plans).where(eq(plans.id, id));
  const line = plan ? idsOf(await ancestryOf(ctx.db, plan.churchId)) : [];
  if (!plan || !principal.ability.can('Refund:CanCreate', { _id: id, church_line: line }))
    throw new ApiError('plan_not_found', { field: 'id' });
  await inTransaction(ctx, async (tx) => {
    await pauseByStaff(tx, await lockPlan(tx.db, id), { personId: principal.personId, address });
    await publishToChurches(tx, [plan.churchId]);
  });
  return onlyRow(await showPlans(ctx, [id], giverVisibilityOf(principal)));
}
