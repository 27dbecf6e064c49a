import { and, eq, notInArray } from 'drizzle-orm';
import type { Repeat } from '#common/giving/api/giving.ts';
import type { NewPlan, PlanMethod } from '#common/giving/api/recurring.ts';
import { DEFAULT_TIME, MAX_OPEN_PLANS } from '#common/giving/recurring/plans.ts';
import { faultOf, type Schedule } from '#common/giving/recurring/schedule.ts';
import { isExpiredOn } from '#common/payments/cards.ts';
import { getPayableChurch } from '#server/churches/core/find-church.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { readMethod, type PaymentMethod } from '#server/payments/core/payment-method.ts';
import { findCard } from '#server/payments/core/saved-methods.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { plans, type PlanRow } from '../core/tables/recurring.ts';
import { priceGift } from '../give/price-gift.ts';
import { linesOf } from './plan-store.ts';

type MethodColumns = Pick<PlanRow, keyof PaymentMethod>;
type PriceColumns = Pick<PlanRow, 'givingMinor' | 'coverFee' | 'totalMinor'>;

/** `prefix` is where the schedule is in the request. */
export function assertValidSchedule(schedule: Schedule, today: string, prefix = ''): void {
  const fault = faultOf(schedule, today);
  if (fault)
    throw new ApiError(fault, {
      field: prefix + (fault === 'end_before_start' ? 'end_day' : 'start_day'),
    });
}

export async function assertRoomForPlan(tx: LocalContext, accountId: string): Promise<void> {
  await lockKey(tx.db, `plans:${accountId}`);
  const open = and(
    eq(plans.accountId, accountId),
    notInArray(plans.status, ['cancelled', 'ended']),
  );
  if ((await tx.db.$count(plans, open)) >= MAX_OPEN_PLANS) throw new ApiError('too_many_plans');
}

export async function readPrice(
  { db }: LocalContext,
  churchId: string,
  asked: Pick<NewPlan, 'lines' | 'currency' | 'cover_fee' | 'total_minor'>,
): Promise<PriceColumns> {
  const { cover_fee: coverFee = false } = asked;
  const church = await getPayableChurch(db, churchId);
  const { givingMinor, coveredFeeMinor } = await priceGift(db, church, {
    ...asked,
    cover_fee: coverFee,
  });
  return { givingMinor, coverFee, totalMinor: givingMinor + coveredFeeMinor };
}

/** Refuses a plan whose gift its church would no longer take. */
export async function assertStillAccepted(tx: LocalContext, plan: PlanRow): Promise<void> {
  const lines = await linesOf(tx.db, plan.id);
  await readPrice(tx, plan.churchId, { lines, currency: plan.currency });
}

/** A plan's method as a gift's request would name it. Undefined if it has no card. */
export function methodOfPlan({
  phone,
  network,
  savedCardId,
}: MethodColumns): PlanMethod | undefined {
  if (phone !== null && network !== null) return { kind: 'mobile_money', phone, network };
  return savedCardId === null ? undefined : { kind: 'saved_card', card_id: savedCardId };
}

/** The card must last until the first date on which it would be charged. */
export async function readPlanMethod(
  tx: LocalContext,
  input: PlanMethod | undefined,
  { accountId, currency }: Pick<PlanRow, 'accountId' | 'currency'>,
  firstDay: string,
): Promise<MethodColumns> {
  if (!input) throw new ApiError('card_not_found', { field: 'method.card_id' });
  const method = await readMethod(tx, input, currency, accountId);
  const card = await findCard(tx.db, method.savedCardId);
  if (card && isExpiredOn(card, firstDay))
    throw new ApiError('card_expired', { field: 'method.card_id' });
  return method;
}

/** What an audit entry keeps of a plan. The trail cannot be erased, so it has no note or number. */
export function auditedTerms(plan: PlanRow, lines: NewPlan['lines']): object {
  const { status, frequency, startDay, endDay, time, method, totalMinor, currency } = plan;
  return {
    status,
    frequency,
    start_day: startDay,
    end_day: endDay,
    time,
    method,
    lines,
    total_minor: totalMinor,
    currency,
  };
}

export function scheduleOf(repeat: Repeat, today: string): Schedule & { time: string } {
  const {
    frequency,
    start_day: startDay = today,
    end_day: endDay = null,
    time = DEFAULT_TIME,
  } = repeat;
  return { frequency, startDay, endDay, time };
}

/** A payment that we ask for on the member's behalf. It comes from no network address. */
export function standingOrder({ accountId }: PlanRow, method: PlanMethod): PaymentRequest {
  return { method, payerPresent: false, address: '', owner: { accountId, keepMethod: false } };
}
