import { ussdWebhook } from '#common/api/webhooks.ts';
import { HOUR_MS, SECOND_MS } from '#common/durations.ts';
import { route } from '../../http/route.ts';
import type { Module } from '../../module.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { answerCallback, forgetOldSessions } from './answer-callback.ts';
import { CHARGE_QUEUE, startDialledCharge, sweepDialledCharges } from './dialled-charges.ts';
import { CODE_QUEUE, passOnCode, sweepCodes } from './dialled-codes.ts';
import { forgetQuietDiallers } from './diallers.ts';

export const ussdModule: Module<PaymentContext> = {
  routes: (ctx) => [route(ussdWebhook, ({ body }) => answerCallback(ctx, body))],
  workers: { [CHARGE_QUEUE]: startDialledCharge, [CODE_QUEUE]: passOnCode },
  sweepers: (ctx) => [
    { name: 'dialled charges', everyMs: 2 * SECOND_MS, run: () => sweepDialledCharges(ctx) },
    { name: 'dialled codes', everyMs: 5 * SECOND_MS, run: () => sweepCodes(ctx) },
    { name: 'USSD sessions', everyMs: HOUR_MS, run: () => forgetOldSessions(ctx) },
    { name: 'USSD diallers', everyMs: HOUR_MS, run: () => forgetQuietDiallers(ctx) },
  ],
};
