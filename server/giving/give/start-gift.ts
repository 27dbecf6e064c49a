import type { GiftState, ParsedGiftRequest, Repeat } from '#common/giving/api/giving.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { advancePayment } from '#server/payments/core/advance-payment.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { withEarlierChecked } from '#server/payments/core/check-earlier-attempts.ts';
import { currentAttempt, lockPayment } from '#server/payments/core/payment-store.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { recoverPayment } from '#server/payments/core/recovery/recover-payment.ts';
import { sendAttempt, type Claim } from '#server/payments/core/send-attempt.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { uuidFor } from '#server/platform/ids.ts';
import { inOneWrite } from '#server/platform/in-one-write.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import type { Caller } from '#server/platform/principal.ts';
import { describeGift, viewOf } from '../core/describe-gift.ts';
import {
  dialCorrelationIdOf,
  findGift,
  getGiftPayment,
  getGiftWithLines,
  lockDialCorrelation,
  type GiftWithLines,
} from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { adoptDialledGift, recoverDialledGift } from './adopt-gift.ts';
import { dialledUntil, holdIfDialledMeanwhile } from './dialled-attempts.ts';
import {
  digestGiftTerms,
  recoverGiftIfLost,
  referenceOfGiftId,
  assertSameCaller,
  assertSameTerms,
} from './gift-identity.ts';
import { readAheadOfGift } from './read-ahead.ts';
import { recordGift, type Recorded } from './record-gift.ts';

/** Sets up the recurring offering that a gift begins, in the transaction that records the gift. */
export type BeginPlan = (
  tx: PaymentTx,
  gift: Gift,
  request: ParsedGiftRequest,
  repeat: Repeat,
) => Promise<void>;

interface Started {
  giftId: string;
  claim: Claim | null;
  /** Set if it has only just been recorded. */
  whole?: GiftWithLines;
}

/** A device's clock can say anything. Outside these years, it says nothing worth keeping. */
function readTappedAt(tappedAt: string | undefined): Date | undefined {
  if (tappedAt === undefined) return undefined;
  return /^(?:19[7-9]|2\d\d)\d-/u.test(tappedAt) ? new Date(tappedAt) : new Date(0);
}

function paymentRequestOf(
  request: ParsedGiftRequest,
  { principal, address }: Caller,
): PaymentRequest {
  const { method, recurring, save_method: saveMethod = false } = request;
  if (!principal && (method.kind === 'saved_card' || recurring || saveMethod)) {
    const field =
      method.kind === 'saved_card' ? 'method.kind' : recurring ? 'recurring' : 'save_method';
    throw new ApiError('sign_in_required', { field });
  }
  const keepMethod = saveMethod || (Boolean(recurring) && method.kind === 'card');
  return {
    attemptNumber: request.attempt,
    method,
    payerPresent: request.giver_present,
    tappedAt: readTappedAt(request.tapped_at),
    address,
    owner: principal && { accountId: principal.user._id, keepMethod },
  };
}

async function isAboutToBeDialled(tx: PaymentTx, id: string): Promise<boolean> {
  const attempt = await currentAttempt(tx.db, await lockPayment(tx.db, id));
  return dialledUntil(attempt, tx.clock.now()) !== null;
}

/** The gift of a request for a further attempt. First brings back whatever the gateway has of it and we have lost. */
async function findRetried(
  ctx: PaymentContext,
  request: ParsedGiftRequest,
): Promise<Gift | undefined> {
  const { gift_id: deviceGiftId, attempt } = request;
  const recovering = await recoverGiftIfLost(ctx, deviceGiftId);
  if (!recovering && attempt === 1) return undefined;
  const gift = (await findGift(ctx.db, deviceGiftId)) ?? (await recoverDialledGift(ctx, request));
  if (gift) return gift;
  if (recovering) {
    // It may have been paid by dialling, under another reference. With nobody there, it can wait to be found.
    if (!request.giver_present) throw new ApiError('unavailable');
    return undefined;
  }
  // A further attempt at a gift that we have never seen.
  const outcome = await recoverPayment(ctx, referenceOfGiftId(deviceGiftId), 'polling');
  if (outcome.kind !== 'ok') throw new ApiError('gateway_unavailable');
  return findGift(ctx.db, deviceGiftId);
}

/** Records a gift once and, if it may be paid now, starts its payment once. Safe to repeat. */
export async function startGift(
  ctx: PaymentContext,
  request: ParsedGiftRequest,
  caller: Caller,
  beginPlan: BeginPlan,
): Promise<GiftState> {
  const { recurring, gift_id: deviceGiftId } = request;
  const asked = await holdIfDialledMeanwhile(ctx.db, request, paymentRequestOf(request, caller));
  const dialCorrelationId = dialCorrelationIdOf(deviceGiftId);

  async function record(tx: PaymentTx, paymentRequest: PaymentRequest): Promise<Recorded> {
    const account =
      paymentRequest.owner && (await getAccount(tx.db, paymentRequest.owner.accountId));
    const planId = recurring ? uuidFor('plan of gift', deviceGiftId) : undefined;
    const recorded = await recordGift(tx, request, {
      account,
      language: caller.language,
      paymentRequest,
      planId,
      dialCorrelationId,
    });
    if (recurring) await beginPlan(tx, recorded.gift, request, recurring);
    return recorded;
  }

  async function recordAndClaim(tx: PaymentTx, paymentRequest: PaymentRequest): Promise<Started> {
    await lockDialCorrelation(tx.db, dialCorrelationId);
    const known =
      (await findGift(tx.db, deviceGiftId)) ??
      (await adoptDialledGift(tx, request, digestGiftTerms(request), caller));
    if (known) {
      assertSameCaller(known, caller);
      assertSameTerms(known, request);
    }
    const { gift, opened }: Recorded = known ? { gift: known } : await record(tx, paymentRequest);
    const { id, channel } = gift;
    // The giver has since chosen to pay it from the phone that dialled.
    const overtaken = channel === 'ussd' && (await isAboutToBeDialled(tx, id));
    return {
      giftId: id,
      claim: overtaken ? null : await advancePayment(tx, id, paymentRequest, opened),
      whole: opened && (await getGiftWithLines(tx.db, id)),
    };
  }

  async function afterAskingGateway(): Promise<Started> {
    const retried = await findRetried(ctx, request);
    const paymentRequest = retried
      ? await withEarlierChecked(ctx, await getGiftPayment(ctx.db, retried.reference), asked)
      : asked;
    return inTransaction(ctx, (tx) => recordAndClaim(tx, paymentRequest));
  }

  // A first attempt need ask the gateway nothing first, unless rows may have been lost.
  const first =
    request.attempt === 1
      ? await inOneWrite(ctx, async (tx) => {
          await readAheadOfGift(tx, request, asked, caller);
          return (await isRecovering(tx.db)) ? undefined : recordAndClaim(tx, asked);
        })
      : undefined;
  const { giftId, claim, whole } = first?.result ?? (await afterAskingGateway());
  const sent = claim && (await sendAttempt(ctx, claim, first?.result && first.draft));
  const viewerId = asked.owner?.accountId;
  if (
    whole &&
    sent?.payment.status === 'pending' &&
    sent.payment.attemptNumber === 1 &&
    !claim?.card
  )
    return (await viewOf(ctx, whole, [{ ...sent, label: null }], viewerId)).state;
  return describeGift(ctx, giftId, viewerId);
}
