import { asc, lte } from 'drizzle-orm';
import type { PlanProblem } from '#common/giving/recurring/plans.ts';
import { daysFrom } from '#common/giving/recurring/schedule.ts';
import { addDays, dayIn } from '#common/platform/days.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { notify, remind } from '#server/identity/core/notify.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { referenceFor } from '#server/platform/ids.ts';
import { isUnderMaintenance } from '#server/platform/installation/settings.ts';
import { eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { giftPath, updateGift } from '../core/gift-store.ts';
import { gifts } from '../core/tables/gifts.ts';
import { planPeriods, plans, type PlanRow } from '../core/tables/recurring.ts';
import { recordGift } from '../give/record-gift.ts';
import { followFirstGift } from './begin-plan.ts';
import { cardProblemOf, pauseForProblem } from './change-plan.ts';
import { activeFrom, dueAt } from './plan-clock.ts';
import {
  auditPlan,
  findPeriod,
  giverHasDied,
  linesOf,
  lockPlan,
  noticeOfPlan,
  updatePlan,
  type PlanWithChurch,
} from './plan-store.ts';
import { assertStillAccepted, methodOfPlan, standingOrder } from './read-terms.ts';
import { assignDayToGift } from './recover-plans.ts';

const SWEEP_SIZE = 200;
/** A reminder that is late, as after an outage, still comes this long before the charge. */
const LEAST_NOTICE_MS = HOUR_MS;

async function problemOf(
  tx: LocalContext,
  { plan }: PlanWithChurch,
  day: string,
): Promise<PlanProblem | undefined> {
  if ((await getAccount(tx.db, plan.accountId)).status !== 'active') return 'account_inactive';
  try {
    await assertStillAccepted(tx, plan);
  } catch (error) {
    if (error instanceof ApiError) return 'not_accepted';
    throw error;
  }
  return cardProblemOf(tx, plan, day);
}

/** Gives the days that had no outcome yet. */
async function recordMissed(
  tx: LocalContext,
  { id: planId }: PlanRow,
  days: string[],
): Promise<string[]> {
  if (days.length === 0) return [];
  const rows = days.map((day) => ({ planId, day, outcome: 'missed' as const }));
  return (await tx.db.insert(planPeriods).values(rows).onConflictDoNothing().returning()).map(
    ({ day }) => day,
  );
}

/** Records a date's gift, at rest. A card is then charged by the sweeper; a wallet waits for its owner. */
async function makeGift(tx: PaymentTx, whole: PlanWithChurch, day: string): Promise<void> {
  const { plan } = whole;
  const method = methodOfPlan(plan);
  if (!method) throw new Error('An active plan has no way to pay');
  const reference = referenceFor('date', plan.id, day);
  // The plan was lost and has been set up again, after this date's gift came back.
  const made = await findRow(tx.db, gifts, gifts.reference, reference);
  if (made) return assignDayToGift(tx, plan.id, day, made);

  const account = await getAccount(tx.db, plan.accountId);
  const request = {
    gift_id: tx.ids.uuid(),
    church_id: plan.churchId,
    currency: plan.currency,
    lines: await linesOf(tx.db, plan.id),
    cover_fee: plan.coverFee,
    total_minor: plan.totalMinor,
    note: plan.note ?? undefined,
    anonymous: plan.anonymous,
    method,
    attempt: 1,
    giver_present: false,
  };
  const paymentRequest = standingOrder(plan, method);
  const { gift } = await recordGift(tx, request, {
    account,
    language: account.language,
    paymentRequest,
    planId: plan.id,
    reference,
  });
  await tx.db
    .insert(planPeriods)
    .values({ planId: plan.id, day, outcome: 'gift', giftId: gift.id });
  if (plan.method === 'card') return;
  await updateGift(tx, gift.id, { remindAt: null, remindedTo: account.id });
  await remind(tx, account.id, 'plan_due', {
    ...noticeOfPlan(whole, day, gift.givingMinor + gift.coveredFeeMinor),
    link: giftPath(gift.reference),
    id: gift.id,
  });
}

/** Lets the dates of a giver who has died go by in silence. If the mark was a mistake, the next is given. */
async function skipForDeceasedGiver(
  tx: LocalContext,
  whole: PlanWithChurch,
  day: string,
  due: string[],
): Promise<void> {
  const { plan } = whole;
  await recordMissed(tx, plan, due);
  const changes =
    due.length === 0 ? { wakeAt: dueAt(whole, day) } : activeFrom(whole, addDays(day, 1));
  const { status } = await updatePlan(tx, plan, changes);
  if (status === 'ended') await auditPlan(tx, plan, 'ended', {});
}

async function runActivePlan(tx: PaymentTx, whole: PlanWithChurch, nextDay: string): Promise<void> {
  const { plan } = whole;
  const now = tx.clock.now();
  const due: string[] = [];
  for (const each of daysFrom(plan, nextDay)) {
    if (dueAt(whole, each) > now) break;
    due.push(each);
  }
  // However long we were away, only the latest date is given.
  const day = due.at(-1) ?? nextDay;
  if (await giverHasDied(tx.db, whole)) return skipForDeceasedGiver(tx, whole, day, due);
  const missed = await recordMissed(tx, plan, due.slice(0, -1));
  if (missed.length > 0) await notify(tx, plan.accountId, 'plan_missed', noticeOfPlan(whole));

  const open = (await findPeriod(tx.db, plan.id, day)) === undefined;
  const problem = open ? await problemOf(tx, whole, day) : undefined;
  if (problem) {
    await recordMissed(tx, plan, due);
    await pauseForProblem(tx, whole, problem);
  } else if (open && plan.method === 'card' && plan.remindedFor !== day) {
    const wakeAt = new Date(Math.max(dueAt(whole, day).getTime(), now.getTime() + LEAST_NOTICE_MS));
    await updatePlan(tx, plan, { nextDay: day, remindedFor: day, wakeAt });
    await remind(
      tx,
      plan.accountId,
      'plan_upcoming',
      noticeOfPlan(whole, dayIn(wakeAt, whole.church.timeZone)),
    );
  } else if (due.length === 0) {
    await updatePlan(tx, plan, { wakeAt: dueAt(whole, day) });
  } else {
    if (open) await makeGift(tx, whole, day);
    const { status } = await updatePlan(tx, plan, activeFrom(whole, addDays(day, 1)));
    if (status === 'ended') await auditPlan(tx, plan, 'ended', {});
  }
}

async function runPlan(tx: PaymentTx, id: string): Promise<void> {
  const whole = await lockPlan(tx.db, id);
  const { plan } = whole;
  if (plan.wakeAt === null || plan.wakeAt > tx.clock.now()) return;
  if (plan.status === 'starting') return followFirstGift(tx, whole);
  if (plan.nextDay !== null) return runActivePlan(tx, whole, plan.nextDay);
  await updatePlan(tx, plan, { status: 'ended', problem: null, wakeAt: null });
  await auditPlan(tx, plan, 'ended', {});
}

/** Reminds, and makes each date's gift. No gateway is called here. Safe beside a copy of itself. */
export async function runPlans(ctx: PaymentContext): Promise<void> {
  const due = await ctx.db
    .select({ id: plans.id })
    .from(plans)
    .where(lte(plans.wakeAt, ctx.clock.now()))
    .orderBy(asc(plans.wakeAt))
    .limit(SWEEP_SIZE);
  if (due.length === 0 || (await isUnderMaintenance(ctx.db))) return;
  await eachInTransaction(ctx, due, (tx, { id }) => runPlan(tx, id));
}
