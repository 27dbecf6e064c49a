import { eq } from 'drizzle-orm';
import { addDays, dayIn } from '#common/platform/days.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { LAPSE_AFTER_MS } from '#server/payments/core/open-payment.ts';
import { readMethod } from '#server/payments/core/payment-method.ts';
import { attemptsOf } from '#server/payments/core/payment-store.ts';
import { findCard } from '#server/payments/core/saved-methods.ts';
import { payments } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { planPeriods, plans } from '../core/tables/recurring.ts';
import type { BeginPlan } from '../give/start-gift.ts';
import { pauseForProblem } from './change-plan.ts';
import { activeFrom } from './plan-clock.ts';
import { auditPlan, updatePlan, writeLines, type PlanWithChurch } from './plan-store.ts';
import {
  auditedTerms,
  methodOfPlan,
  assertValidSchedule,
  assertRoomForPlan,
  scheduleOf,
} from './read-terms.ts';

const LOOK_AGAIN_MS = MINUTE_MS;

/** A gift that waited in an outbox keeps the day of its tap as its start, for as long as a gift waits. */
function earliestStart(tx: LocalContext, { tappedAt }: Gift, church: Church): string {
  const now = tx.clock.now();
  const waited = tappedAt !== null && tappedAt < now && addMs(tappedAt, LAPSE_AFTER_MS) > now;
  return dayIn(waited ? tappedAt : now, church.timeZone);
}

/** Records the recurring offering that a gift asks for. It waits until that gift is paid. */
export const beginPlan: BeginPlan = async (tx, gift, request, repeat) => {
  const { planId: id, accountId, currency, personId } = gift;
  if (id === null || accountId === null) throw new Error("Only a member's gift begins a plan");
  const church = await getChurch(tx.db, gift.churchId);
  const today = todayAt(tx, church);
  const schedule = scheduleOf(repeat, today);
  assertValidSchedule(schedule, earliestStart(tx, gift, church), 'recurring.');
  await assertRoomForPlan(tx, accountId);

  const row = {
    ...schedule,
    ...(await readMethod(tx, request.method, currency, accountId)),
    id,
    accountId,
    churchId: church.id,
    status: 'starting' as const,
    currency,
    givingMinor: gift.givingMinor,
    coverFee: request.cover_fee,
    totalMinor: gift.givingMinor + gift.coveredFeeMinor,
    note: gift.note,
    anonymous: gift.anonymous,
    firstGiftId: gift.id,
    wakeAt: addMs(gift.createdAt, LOOK_AGAIN_MS),
    createdAt: gift.createdAt,
  };
  const plan = onlyRow(await tx.db.insert(plans).values(row).returning());
  await writeLines(tx.db, id, request.lines);
  if (schedule.startDay <= today) {
    await tx.db
      .insert(planPeriods)
      .values({ planId: id, day: schedule.startDay, outcome: 'gift', giftId: gift.id });
  }
  await auditPlan(tx, plan, 'created', { personId, after: auditedTerms(plan, request.lines) });
};

/** A starting plan follows its first gift: on, by whatever paid that, or else to its end. */
export async function followFirstGift(
  tx: LocalContext,
  { plan, church }: PlanWithChurch,
): Promise<void> {
  const now = tx.clock.now();
  const payment = onlyRow(
    await tx.db
      .select()
      .from(payments)
      .where(eq(payments.id, plan.firstGiftId ?? '')),
  );
  const paid = (await attemptsOf(tx.db, payment.id)).find(({ state }) => state === 'paid');
  if (!paid) {
    const givenUp =
      payment.status === 'cancelled' || (payment.status === 'failed' && payment.lapsesAt <= now);
    if (!givenUp) {
      await tx.db
        .update(plans)
        .set({ wakeAt: addMs(now, LOOK_AGAIN_MS) })
        .where(eq(plans.id, plan.id));
      return;
    }
    await updatePlan(tx, plan, { status: 'cancelled', problem: 'first_gift_unpaid', wakeAt: null });
    await auditPlan(tx, plan, 'cancelled', { after: { problem: 'first_gift_unpaid' } });
    return;
  }

  const { method, phone, network, savedCardId } = paid.byOwner && methodOfPlan(paid) ? paid : plan;
  const whole = {
    church,
    plan: await updatePlan(tx, plan, { method, phone, network, savedCardId }),
  };
  if (method === 'card' && !(await findCard(tx.db, savedCardId))) {
    await pauseForProblem(tx, whole, savedCardId === null ? 'card_not_kept' : 'card_removed');
    return;
  }
  // Never today, when they have just paid.
  await updatePlan(tx, plan, activeFrom(whole, addDays(todayAt(tx, church), 1)));
  await auditPlan(tx, plan, 'started', { after: { method } });
}
