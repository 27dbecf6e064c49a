import { verifyChurch } from '#common/churches/api/churches.ts';
import * as access from '#common/giving/api/gift-access.ts';
import * as calls from '#common/giving/api/giving.ts';
import { claimGifts } from '#common/giving/api/member.ts';
import { waitOf } from '#server/payments/core/follow-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { route, type Route, type RouteRequest } from '#server/platform/http/route.ts';
import type { Caller } from '#server/platform/principal.ts';
import { giftNotFound } from '../core/gift-store.ts';
import { cancelByDeviceId, cancelByReference } from './cancel-gift.ts';
import { claimGuestGifts } from './claim-gifts.ts';
import { describePayableChurch } from './describe-payable-church.ts';
import { resumeGift, submitGiftCode, verifyGift } from './follow-gift.ts';
import { isGiver } from './gift-access.ts';
import { resendGiftLink } from './resend-link.ts';
import { startGift, type BeginPlan } from './start-gift.ts';

export function givingRoutes(ctx: PaymentContext, beginPlan: BeginPlan): Route[] {
  function verify(
    asked: RouteRequest<typeof access.verifyOwnGift>['body'],
    { caller, whileIdle }: Pick<RouteRequest<typeof calls.verifyGift>, 'caller' | 'whileIdle'>,
  ): Promise<calls.GiftState> {
    return verifyGift(ctx, asked, caller, waitOf(asked, whileIdle));
  }
  async function assertGiver(request: {
    params: { reference: string };
    body: access.GiverProof | null | undefined;
    caller: Caller;
  }): Promise<void> {
    const { params, body, caller } = request;
    if (!(await isGiver(ctx, params.reference, body ?? {}, caller))) throw giftNotFound();
  }

  return [
    route(verifyChurch, ({ params, caller }) =>
      describePayableChurch(ctx, params.id, caller.language),
    ),
    route(claimGifts, ({ body, caller }) => claimGuestGifts(ctx, body.gift_ids, caller)),

    route(calls.initializeGift, ({ body, caller }) => startGift(ctx, body, caller, beginPlan)),
    route(calls.verifyGift, (request) => verify(request.query, request)),
    route(access.verifyOwnGift, (request) => verify(request.body, request)),
    route(calls.cancelGift, ({ body, caller }) => cancelByDeviceId(ctx, body, caller)),
    route(access.payGift, async ({ params, body, caller }) => {
      await assertGiver({ params, body, caller });
      return resumeGift(ctx, params.reference, {
        attemptNumber: body?.attempt,
        method: body?.method,
        address: caller.address,
      });
    }),
    route(access.submitGiftCode, async ({ params, body, caller }) => {
      await assertGiver({ params, body, caller });
      return submitGiftCode(ctx, params.reference, body.otp);
    }),
    route(access.cancelLinkedGift, async ({ params, body, caller }) => {
      await assertGiver({ params, body, caller });
      return cancelByReference(ctx, params.reference, caller);
    }),
    route(access.resendGiftLink, async ({ params }) => ({
      sent: await resendGiftLink(ctx, params.reference),
    })),
  ];
}
