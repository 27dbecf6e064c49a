import { verifyChurch } from '#common/api/churches.ts';
import * as calls from '#common/api/giving.ts';
import { claimGifts } from '#common/api/profile.ts';
import { route, type Route } from '../../http/route.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { cancelByDeviceId, cancelByReference } from './cancel-gift.ts';
import { claimGuestGifts } from './claim-gifts.ts';
import { describePayableChurch } from './describe-payable-church.ts';
import { resumeGift, submitGiftCode, verifyGift } from './follow-gift.ts';
import { startGift, type BeginPlan } from './start-gift.ts';

export function givingRoutes(ctx: PaymentContext, beginPlan: BeginPlan): Route[] {
  return [
    route(verifyChurch, ({ params, caller }) =>
      describePayableChurch(ctx, params.id, caller.language),
    ),
    route(claimGifts, ({ body, caller }) => claimGuestGifts(ctx, body.gift_ids, caller)),

    route(calls.initializeGift, ({ body, caller }) => startGift(ctx, body, caller, beginPlan)),
    route(calls.verifyGift, ({ query, caller }) =>
      verifyGift(ctx, query.reference, caller.principal?.user._id),
    ),
    route(calls.cancelGift, ({ body, caller }) => cancelByDeviceId(ctx, body, caller)),
    route(calls.payGift, ({ params, body, caller }) =>
      resumeGift(ctx, params.reference, {
        attemptNumber: body?.attempt,
        method: body?.method,
        address: caller.address,
      }),
    ),
    route(calls.submitGiftCode, ({ params, body }) =>
      submitGiftCode(ctx, params.reference, body.otp),
    ),
    route(calls.cancelLinkedGift, ({ params, caller }) =>
      cancelByReference(ctx, params.reference, caller),
    ),
  ];
}
