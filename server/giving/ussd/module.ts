import { ussdWebhook } from '#common/payments/api/webhooks.ts';
import { HOUR_MS, SECOND_MS } from '#common/platform/durations.ts';
import { route } from '#server/platform/http/route.ts';
import type { Domain } from '#server/platform/domain.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { answerCallback, forgetOldSessions } from './answer-callback.ts';
import { CHARGE_QUEUE, startDialledCharge, sweepDialledCharges } from './dialled-charges.ts';
import { CODE_QUEUE, passOnCode, sweepCodes } from './dialled-codes.ts';
import { forgetQuietDiallers } from './diallers.ts';

export const ussdModule: Domain<PaymentContext> = {
  routes: (ctx) => [route(ussdWebhook, ({ body }) => answerCallback(ctx, body))],
  workers: { [CHARGE_QUEUE]: startDialledCharge, [CODE_QUEUE]: passOnCode },
  sweepers: (ctx) => [
    { name: 'dialled charges', everyMs: 2 * SECOND_MS, run: () => sweepDialledCharges(ctx) },
    { name: 'dialled codes', everyMs: 5 * SECOND_MS, run: () => sweepCodes(ctx) },
    { name: 'USSD sessions', everyMs: HOUR_MS, run: () => forgetOldSessions(ctx) },
    { name: 'USSD diallers', everyMs: HOUR_MS, run: () => forgetQuietDiallers(ctx) },
  ],
};
