import { and, asc, eq, lte } from 'drizzle-orm';
import type { Reason } from '#common/payments/status.ts';
import { dayIn } from '#common/platform/days.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { remind } from '#server/identity/core/notify.ts';
import { addNextAttempt } from '#server/payments/core/advance-payment.ts';
import { cancelPayment, currentAttempt, lockPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import type { Attempt, Payment } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { followCredits } from '../core/change-gifts.ts';
import { giftNotice } from '../core/gift-messages.ts';
import { getGiftWithLines } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { planPeriods, plans, type PeriodRow } from '../core/tables/recurring.ts';
import { followFirstGift } from './begin-plan.ts';
import { cardProblemOf, pauseForProblem } from './change-plan.ts';
import {
  atPeriod,
  findPeriod,
  giverHasDied,
  lockPlan,
  noticeOfPlan,
  updatePlan,
  type PlanWithChurch,
} from './plan-store.ts';
import { methodOfPlan, standingOrder } from './read-terms.ts';

/** The wait after each decline. After the last, the plan pauses. It is over within a week. */
const RETRY_LADDER_MS = [2 * DAY_MS, 2 * DAY_MS];
/** A retry that an outage has held up for longer is dropped: the next date may be upon us. */
const RETRY_GOOD_FOR_MS = DAY_MS;
const WORTH_RETRYING: (Reason | null)[] = ['declined', 'insufficient_funds', 'bank_unavailable'];
/** Any other failure says nothing against the card, and a charge that timed out may yet be paid. */
const REFUSALS_OF_THE_CARD: (Reason | null)[] = [
  'declined',
  'insufficient_funds',
  'card_expired',
  'card_unusable',
];
const SWEEP_SIZE = 200;

/** Once the member has taken a gift in hand, or their bank has asked for them, it is theirs to finish. */
function wasUnattended({ attended, checkoutUrl }: Attempt): boolean {
  return !attended && checkoutUrl === null;
}

async function notifyOfFailure(tx: LocalContext, accountId: string, giftId: string): Promise<void> {
  await remind(tx, accountId, 'gift_failed', giftNotice(await getGiftWithLines(tx.db, giftId)));
}

/** The gift that begins a plan is never retried, so its member hears at once. */
async function notifyIfFirstGift(tx: LocalContext, { id, planId }: Gift): Promise<void> {
  const [plan] = await tx.db
    .select()
    .from(plans)
    .where(and(eq(plans.id, planId ?? ''), eq(plans.firstGiftId, id)));
  if (plan && wasUnattended(await currentAttempt(tx.db, await lockPayment(tx.db, id))))
    await notifyOfFailure(tx, plan.accountId, id);
}

/** Called in the transaction that changes a recurring gift's payment, which holds that payment's lock. */
export async function noteGiftChange(tx: LocalContext, gift: Gift): Promise<void> {
  const { id, planId } = gift;
  if (gift.status === 'failed') await notifyIfFirstGift(tx, gift);
  if (gift.status === 'success' && planId !== null) await followCredits(tx.db, [planId]);
  await tx.db.update(planPeriods).set({ lookAt: tx.clock.now() }).where(eq(planPeriods.giftId, id));
  // Waiting for the plan's lock here could deadlock. If someone has it, the sweeper does this later.
  const [starting] = await tx.db
    .select({ id: plans.id })
    .from(plans)
    .where(and(eq(plans.id, planId ?? ''), eq(plans.status, 'starting')))
    .for('no key update', { skipLocked: true });
  if (starting) await followFirstGift(tx, await lockPlan(tx.db, starting.id));
}

/** Gives when to try again, if at all. */
async function afterDecline(
  tx: PaymentTx,
  whole: PlanWithChurch,
  payment: Payment,
  attempt: Attempt,
): Promise<Date | null> {
  const { plan, church } = whole;
  const waitMs = RETRY_LADDER_MS[attempt.number - 1];
  if (waitMs !== undefined && WORTH_RETRYING.includes(attempt.reason) && plan.status !== 'paused') {
    const retryAt = addMs(tx.clock.now(), waitMs);
    await remind(
      tx,
      plan.accountId,
      'plan_declined',
      noticeOfPlan(whole, dayIn(retryAt, church.timeZone), payment.amountMinor),
    );
    return retryAt;
  }
  if (
    plan.status === 'active' &&
    REFUSALS_OF_THE_CARD.includes(attempt.reason) &&
    attempt.savedCardId === plan.savedCardId
  ) {
    const refusal = attempt.reason === 'card_expired' ? 'card_expired' : 'declined';
    await pauseForProblem(
      tx,
      whole,
      (await cardProblemOf(tx, plan, todayAt(tx, church))) ?? refusal,
    );
  } else {
    await notifyOfFailure(tx, plan.accountId, payment.id);
  }
  return null;
}

/** Tries the plan's card as it is now, which the member may have changed meanwhile. */
async function retry(
  tx: PaymentTx,
  whole: PlanWithChurch,
  payment: Payment,
  retryAt: Date,
): Promise<void> {
  const { plan, church } = whole;
  const method = methodOfPlan(plan);
  const goesOn =
    (plan.status === 'active' || plan.status === 'ended') &&
    addMs(retryAt, RETRY_GOOD_FOR_MS) > tx.clock.now();
  if (!goesOn || method?.kind !== 'saved_card') return;
  if (await cardProblemOf(tx, plan, todayAt(tx, church))) return;
  if ((await getAccount(tx.db, plan.accountId)).status !== 'active') return;
  if (await giverHasDied(tx.db, whole)) return;
  await addNextAttempt(tx, payment, {
    ...standingOrder(plan, method),
    attemptNumber: payment.attemptNumber + 1,
  });
}

async function followPeriod(tx: PaymentTx, { planId, day, giftId }: PeriodRow): Promise<void> {
  const now = tx.clock.now();
  const whole = await lockPlan(tx.db, planId);
  const payment = await lockPayment(tx.db, giftId ?? '');
  const period = await findPeriod(tx.db, planId, day);
  if (!period?.lookAt || period.lookAt > now) return;

  const attempt = await currentAttempt(tx.db, payment);
  const ours =
    payment.status === 'failed' && wasUnattended(attempt) && giftId !== whole.plan.firstGiftId;
  let retryAt: Date | null = null;
  if (period.stopped) {
    if (payment.status !== 'pending') await cancelPayment(tx, payment.id, 'cancelled_by_giver');
  } else if (ours && period.failedAttempt < attempt.number) {
    retryAt = await afterDecline(tx, whole, payment, attempt);
  } else if (ours && period.retryAt !== null) {
    if (period.retryAt > now) retryAt = period.retryAt;
    else await retry(tx, whole, payment, period.retryAt);
  }
  const failedAttempt = ours ? attempt.number : period.failedAttempt;
  await tx.db
    .update(planPeriods)
    .set({ retryAt, lookAt: retryAt, failedAttempt })
    .where(atPeriod(planId, day));
  await updatePlan(tx, whole.plan, {});
}

/** Acts on what has become of recurring gifts: retries a decline, and pauses after the last. */
export async function followPeriods(ctx: PaymentContext): Promise<void> {
  const due = await ctx.db
    .select()
    .from(planPeriods)
    .where(lte(planPeriods.lookAt, ctx.clock.now()))
    .orderBy(asc(planPeriods.lookAt))
    .limit(SWEEP_SIZE);
  await eachInTransaction(ctx, due, (tx, period) => followPeriod(tx, period));
}
