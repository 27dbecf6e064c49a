import { SECOND_MS, MINUTE_MS } from '#common/platform/durations.ts';
import type { Domain } from '#server/platform/define-domain.ts';
import { paymentChecks } from './core/integrity.ts';
import type { PaymentContext } from './core/purpose.ts';
import { findUnreportedRefunds } from './core/sync-refunds.ts';
import { reconcile } from './reconciliation/reconcile.ts';
import { sweepRefunds } from './refunds/follow-refund.ts';
import { refundRoutes } from './refunds/routes.ts';
import { sweepDisputes } from './refunds/sync-disputes.ts';
import { sweepSettlements } from './settlements/fetch-settlements.ts';
import { settlementChecks } from './settlements/integrity.ts';
import { settlementRoutes } from './settlements/routes.ts';
import { chargeUnattended } from './sweepers/charge-unattended.ts';
import { clockSweeper } from './sweepers/clock-changes.ts';
import { findDeclines } from './sweepers/find-declines.ts';
import { sweepAttempts, lapsePayments } from './sweepers/sweep-payments.ts';
import { sweepWatched } from './sweepers/sweep-watched.ts';
import { webhookRoutes } from './webhooks/routes.ts';

export const paymentsDomain: Domain<PaymentContext> = {
  routes: [refundRoutes, webhookRoutes, settlementRoutes],
  sweepers: (ctx, giving) => [
    clockSweeper(ctx),
    { name: 'reconciliation', everyMs: SECOND_MS, run: (stopping) => reconcile(ctx, stopping) },
    { name: 'attempts', everyMs: 2 * SECOND_MS, run: () => sweepAttempts(giving) },
    { name: 'watched payments', everyMs: SECOND_MS / 4, run: () => sweepWatched(giving) },
    {
      name: 'declines',
      everyMs: SECOND_MS,
      waitsForRecovery: true,
      run: () => findDeclines(giving),
    },
    {
      name: 'saved cards',
      everyMs: 2 * SECOND_MS,
      waitsForRecovery: true,
      run: () => chargeUnattended(giving),
    },
    { name: 'lapses', everyMs: MINUTE_MS, waitsForRecovery: true, run: () => lapsePayments(ctx) },
    {
      name: 'refunds',
      everyMs: 5 * SECOND_MS,
      waitsForRecovery: true,
      run: () => sweepRefunds(ctx),
    },
    { name: 'unreported refunds', everyMs: MINUTE_MS, run: () => findUnreportedRefunds(ctx) },
    { name: 'disputes', everyMs: 30 * SECOND_MS, run: () => sweepDisputes(ctx) },
    {
      name: 'settlements',
      everyMs: 3 * SECOND_MS,
      waitsForRecovery: true,
      run: () => sweepSettlements(ctx),
    },
  ],
  checks: [...paymentChecks, ...settlementChecks],
};
