import type { GiftState, ParsedGiftRequest } from '#common/api/giving.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction } from '../../context.ts';
import type { Caller } from '../../http/route.ts';
import { advancePayment, type Advance } from '../payments/advance-payment.ts';
import { withEarlierChecked } from '../payments/check-earlier-attempts.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { sendAttempt } from '../payments/send-attempt.ts';
import { describeGift } from './describe-gift.ts';
import { getGiftPayment } from './follow-gift.ts';
import { findGift, lockDeviceGiftId } from './gift-store.ts';
import { refuseOtherCaller, refuseOtherTerms } from './gift-terms.ts';
import { recordGift } from './record-gift.ts';

/** Records a gift once and, if its giver is present, starts its payment once. Safe to repeat. */
export async function startGift(
  ctx: PaymentContext,
  request: ParsedGiftRequest,
  caller: Caller,
): Promise<GiftState> {
  const { method, recurring, attempt, gift_id: deviceGiftId } = request;
  const notOffered = caller.principal ? 'method_not_available' : 'sign_in_required';
  if (method.kind === 'saved_card') throw new ApiError(notOffered, { field: 'method.kind' });
  if (recurring) throw new ApiError(notOffered, { field: 'recurring' });
  const wish: Advance = {
    attemptNumber: attempt,
    method,
    payerPresent: request.giver_present,
    address: caller.address,
  };

  const retried = attempt > 1 ? await findGift(ctx.db, deviceGiftId) : undefined;
  const advance = retried
    ? await withEarlierChecked(ctx, await getGiftPayment(ctx.db, retried.reference), wish)
    : wish;

  const { giftId, claim } = await inTransaction(ctx, async (tx) => {
    await lockDeviceGiftId(tx.db, deviceGiftId);
    const known = await findGift(tx.db, deviceGiftId);
    if (known) {
      refuseOtherCaller(known, caller);
      refuseOtherTerms(known, request);
    }
    const { id } = known ?? (await recordGift(tx, { ...request, method }, caller));
    return { giftId: id, claim: await advancePayment(tx, id, advance) };
  });
  if (claim) await sendAttempt(ctx, claim);
  return describeGift(ctx, giftId);
}
