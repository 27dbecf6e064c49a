import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { referenceFor } from '#server/platform/ids.ts';
import { findGift } from './gift-store.ts';

export function referenceOfGiftId(deviceGiftId: string): string {
  return referenceFor('gift', deviceGiftId);
}

/** Like `recoverIfLost`, for a device's gift. One that was dialled first has a reference of its own. */
export function recoverGiftIfLost(ctx: PaymentContext, deviceGiftId: string): Promise<boolean> {
  return recoverIfLost(
    ctx,
    async () =>
      (await findGift(ctx.db, deviceGiftId))?.reference ?? referenceOfGiftId(deviceGiftId),
  );
}
