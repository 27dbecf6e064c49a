import { asc, desc, eq, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm';
import type { Period, Plan } from '#common/giving/api/recurring.ts';
import { isClosed, type PlanStatus } from '#common/giving/recurring/plans.ts';
import { nextDays } from '#common/giving/recurring/schedule.ts';
import { wasPaid } from '#common/payments/status.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { addresseeHasDied, personHasDied } from '#server/members/core/may-contact.ts';
import { showMethod } from '#server/payments/core/describe-payment.ts';
import { isExpired } from '#server/payments/core/saved-methods.ts';
import { savedMethods, type SavedMethodRow } from '#server/payments/core/tables/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { showChurch } from '../core/show-gift.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';
import {
  planLines,
  planPeriods,
  plans,
  type PeriodRow,
  type PlanRow,
} from '../core/tables/recurring.ts';
import { firstDayAhead } from './plan-clock.ts';
import type { PlanWithChurch } from './plan-store.ts';

const HISTORY_LENGTH = 60;

type ShownPeriod = PeriodRow & { gift: Gift | null };

// For queries of `plans`. A death changes no plan's row, so unmarking one puts everything back.

const GIVER_HAS_DIED = addresseeHasDied({
  accountId: sql`plans.account_id`,
  entryId: sql`plans.entry_id`,
});

/** PostgreSQL can hash these, and so need not ask the rule about each of a denomination's plans. */
const MAY_HAVE_DIED = sql`(
  exists (select from accounts giver where giver.id = plans.account_id and ${personHasDied(sql`giver.person_id`)})
  or exists (select from roll_entries credited
    where credited.id = plans.entry_id and ${personHasDied(sql`credited.person_id`)}))`;

/** It is shown as paused, whatever its row says. */
export const STOPPED_BY_DEATH: SQL<boolean> = sql`(case when plans.status in ('starting', 'active', 'paused')
  and ${MAY_HAVE_DIED} then ${GIVER_HAS_DIED} else false end)`;

function showPeriod({ day, outcome, gift, retryAt }: ShownPeriod): Period {
  // A gift that was skipped as it was being paid counts as paid.
  if (!gift || (outcome === 'skipped' && !wasPaid(gift.status)))
    return { day, outcome: outcome === 'missed' ? outcome : 'skipped' };
  return {
    day,
    outcome: gift.status,
    gift: {
      _id: gift.id,
      reference: gift.reference,
      total_minor: gift.givingMinor + gift.coveredFeeMinor,
    },
    retry_at: (gift.status === 'failed' && retryAt?.toISOString()) || undefined,
  };
}

function showDates(
  ctx: LocalContext,
  whole: PlanWithChurch,
  periods: ShownPeriod[],
): Pick<Plan, 'next_day' | 'skipped_days' | 'history' | 'charge_in_progress'> {
  const { plan } = whole;
  const from = plan.nextDay ?? firstDayAhead(ctx, whole);
  const ahead = periods.filter(({ day, giftId }) => giftId === null && day >= from);
  const taken = new Set(periods.map(({ day }) => day));
  const coming = plan.nextDay === null ? [] : nextDays(plan, plan.nextDay, taken.size + 1);
  return {
    next_day: coming.find((day) => !taken.has(day)) ?? null,
    skipped_days: isClosed(plan.status) ? [] : ahead.map(({ day }) => day).reverse(),
    history: periods
      .filter((period) => !ahead.includes(period))
      .slice(0, HISTORY_LENGTH)
      .map(showPeriod),
    charge_in_progress: periods.some(({ gift }) => gift?.status === 'pending'),
  };
}

/** A card can be removed, or expire, after its plan was paused. Resuming would then be refused. */
function problemOf(
  ctx: LocalContext,
  { status, method, problem }: PlanRow,
  card: SavedMethodRow['card'] | undefined,
): Plan['problem'] {
  if (
    status !== 'paused' ||
    method !== 'card' ||
    problem === 'card_not_kept' ||
    problem === 'giver_died'
  )
    return problem ?? undefined;
  if (!card) return 'card_removed';
  return isExpired(ctx, card) ? 'card_expired' : (problem ?? undefined);
}

/** A plan whose giver has died is shown as it would be if it were paused. */
function asStopped(plan: PlanRow): PlanRow {
  return { ...plan, status: 'paused', problem: 'giver_died', nextDay: null };
}

/** Recurring offerings as their member sees them. */
export async function describePlans(
  ctx: LocalContext,
  ids: string[],
  isStopped: SQL<boolean> = STOPPED_BY_DEATH,
): Promise<Plan[]> {
  const { db } = ctx;
  const stored = await db
    .select({
      plan: plans,
      church: churches,
      saved: savedMethods,
      firstGift: gifts,
      stopped: isStopped,
    })
    .from(plans)
    .innerJoin(churches, eq(churches.id, plans.churchId))
    .leftJoin(savedMethods, eq(savedMethods.id, plans.savedCardId))
    .leftJoin(gifts, eq(gifts.id, plans.firstGiftId))
    .where(inArray(plans.id, ids));
  const rows = stored.map((row) => (row.stopped ? { ...row, plan: asStopped(row.plan) } : row));
  const lines = await db
    .select({
      planId: planLines.planId,
      offering_type_id: offeringTypes.id,
      names: offeringTypes.names,
      amount_minor: planLines.amountMinor,
    })
    .from(planLines)
    .innerJoin(offeringTypes, eq(offeringTypes.id, planLines.offeringTypeId))
    .where(inArray(planLines.planId, ids))
    .orderBy(asc(planLines.position));
  const periods = await db
    .select({ ...getTableColumns(planPeriods), gift: gifts })
    .from(planPeriods)
    .leftJoin(gifts, eq(gifts.id, planPeriods.giftId))
    .where(inArray(planPeriods.planId, ids))
    .orderBy(desc(planPeriods.day));

  return rows.map(({ plan, church, saved, firstGift }) => ({
    _id: plan.id,
    revision: plan.revision,
    status: plan.status,
    problem: problemOf(ctx, plan, saved?.card),
    church: showChurch(church),
    currency: plan.currency,
    lines: lines.flatMap(({ planId, ...line }) => (planId === plan.id ? line : [])),
    cover_fee: plan.coverFee,
    total_minor: plan.totalMinor,
    note: plan.note ?? undefined,
    anonymous: plan.anonymous,
    method: {
      ...showMethod({ ...plan, channel: null }, saved?.label ?? null),
      phone: plan.phone ?? undefined,
      card_id: plan.savedCardId ?? undefined,
    },
    frequency: plan.frequency,
    start_day: plan.startDay,
    end_day: plan.endDay,
    time: plan.time,
    ...showDates(
      ctx,
      { plan, church },
      periods.filter(({ planId }) => planId === plan.id),
    ),
    first_gift: plan.status === 'starting' ? firstGift?.reference : undefined,
    ...(firstGift?.status === 'pending' && { charge_in_progress: true }),
    created_at: plan.createdAt.toISOString(),
  }));
}

export function hasShownStatus(status: PlanStatus, isStopped: SQL = STOPPED_BY_DEATH): SQL {
  const stored = eq(plans.status, status);
  return status === 'paused'
    ? sql`(${stored} or ${isStopped})`
    : sql`(${stored} and not ${isStopped})`;
}

export function ownPlans(ctx: LocalContext, accountId: string, status?: PlanStatus): Listing<Plan> {
  return {
    table: plans,
    scope: eq(plans.accountId, accountId),
    filter: status && hasShownStatus(status),
    order: { key: plans.createdAt, descending: true },
    load: (ids) => describePlans(ctx, ids),
  };
}
