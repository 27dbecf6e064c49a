import { HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/durations.ts';
import type { Context } from './context.ts';
import type { IntegrityCheck } from './db/integrity.ts';
import type { Route } from './http/route.ts';
import type { Sweeper, Worker } from './jobs/job.ts';
import { bankRoutes } from './modules/banks/routes.ts';
import { churchRoutes } from './modules/churches/routes.ts';
import { giftPurpose } from './modules/giving/gift-purpose.ts';
import { givingChecks } from './modules/giving/integrity.ts';
import { remindGivers } from './modules/giving/remind-givers.ts';
import { givingRoutes } from './modules/giving/routes.ts';
import { installationRoutes } from './modules/installation/routes.ts';
import { ledgerChecks } from './modules/ledger/integrity.ts';
import { rollUpTotals } from './modules/ledger/roll-up-totals.ts';
import { forgetEndedBudgets } from './modules/limits/budgets.ts';
import { SEND_MESSAGE_QUEUE } from './modules/messages/queue-message.ts';
import { sendMessage, sweepMessages } from './modules/messages/send-messages.ts';
import { offeringTypeRoutes } from './modules/offering-types/routes.ts';
import { paymentChecks } from './modules/payments/integrity.ts';
import type { PaymentContext } from './modules/payments/purpose.ts';
import { paymentRoutes } from './modules/payments/routes.ts';
import { lapsePayments, sweepAttempts } from './modules/payments/sweep-payments.ts';
import { placeRoutes } from './modules/places/routes.ts';

// Where the modules are joined: all that the server answers, runs and checks is listed here.

export type AppContext = PaymentContext;

export function withPurposes(ctx: Context): AppContext {
  return { ...ctx, purposes: { gift: giftPurpose } };
}

export function allRoutes(ctx: AppContext): Route[] {
  return [
    installationRoutes,
    placeRoutes,
    bankRoutes,
    churchRoutes,
    offeringTypeRoutes,
    givingRoutes,
    paymentRoutes,
  ].flatMap((routesOf) => routesOf(ctx));
}

export const QUEUES = [SEND_MESSAGE_QUEUE];

export function allWorkers(ctx: AppContext): Worker[] {
  return [{ queue: SEND_MESSAGE_QUEUE, run: (id) => sendMessage(ctx, id) }];
}

export function allSweepers(ctx: AppContext): Sweeper[] {
  return [
    { name: 'attempts', everyMs: 2 * SECOND_MS, run: () => sweepAttempts(ctx) },
    { name: 'lapses', everyMs: MINUTE_MS, run: () => lapsePayments(ctx) },
    { name: 'reminders', everyMs: 2 * SECOND_MS, run: () => remindGivers(ctx) },
    { name: 'messages', everyMs: 10 * SECOND_MS, run: () => sweepMessages(ctx) },
    { name: 'roll-ups', everyMs: 5 * SECOND_MS, run: () => rollUpTotals(ctx) },
    { name: 'budgets', everyMs: HOUR_MS, run: () => forgetEndedBudgets(ctx) },
  ];
}

export const INTEGRITY_CHECKS: IntegrityCheck[] = [
  ...ledgerChecks,
  ...paymentChecks,
  ...givingChecks,
];
