import { HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/durations.ts';
import type { Context, LocalContext } from './context.ts';
import type { IntegrityCheck } from './db/integrity.ts';
import type { Api } from './http/register-api.ts';
import type { Sweeper, Worker } from './jobs/job.ts';
import type { SocketAccess } from './live/start-sockets.ts';
import type { Module } from './module.ts';
import { adminHomeRoutes } from './modules/admin-home/routes.ts';
import { adminMoneyRoutes } from './modules/admin-money/routes.ts';
import { adminSettingRoutes } from './modules/admin-settings/routes.ts';
import { adminTypeRoutes } from './modules/admin-types/routes.ts';
import { sweepContactChanges } from './modules/administration/change-contacts.ts';
import { adminChurchRoutes } from './modules/administration/church-routes.ts';
import { administrationRoutes } from './modules/administration/routes.ts';
import { apiKeyRoutes } from './modules/api-keys/routes.ts';
import { applicationRoutes } from './modules/applications/routes.ts';
import { watchSubaccounts } from './modules/applications/watch-subaccounts.ts';
import { deliveryRoute } from './modules/auth/deliver-request.ts';
import { doorkeeperFor } from './modules/auth/doorkeeper.ts';
import { forgetExpired } from './modules/auth/forget-expired.ts';
import { profileRoutes } from './modules/auth/profile-routes.ts';
import { identify, sessionsStillAlive } from './modules/auth/sessions.ts';
import { signInRoutes } from './modules/auth/sign-in-routes.ts';
import { bankRoutes } from './modules/banks/routes.ts';
import { broadcastRoutes } from './modules/broadcasts/routes.ts';
import { broadcastSweepers } from './modules/broadcasts/sweepers.ts';
import { churchGiftRoutes } from './modules/church-gifts/routes.ts';
import { churchMapRoutes } from './modules/church-map/routes.ts';
import { churchProfileRoutes } from './modules/church-profile/routes.ts';
import { churchUserRoutes } from './modules/church-users/routes.ts';
import { churchRoutes } from './modules/churches/routes.ts';
import { contentRoutes } from './modules/content/routes.ts';
import { countModule } from './modules/counts/module.ts';
import { bookingPurpose } from './modules/events/bookings/booking-purpose.ts';
import { sweepBookings } from './modules/events/bookings/sweep-bookings.ts';
import { eventChecks } from './modules/events/integrity.ts';
import { eventRoutes } from './modules/events/routes.ts';
import { giftPurpose } from './modules/giving/gift-purpose.ts';
import { givingChecks } from './modules/giving/integrity.ts';
import { remindGivers } from './modules/giving/remind-givers.ts';
import { givingRoutes } from './modules/giving/routes.ts';
import { groupRoutes } from './modules/groups/routes.ts';
import { importRoutes } from './modules/imports/routes.ts';
import { importSweepers } from './modules/imports/sweepers.ts';
import { heldWhileRecovering } from './modules/installation/recovering.ts';
import { installationRoutes } from './modules/installation/routes.ts';
import { ledgerChecks } from './modules/ledger/integrity.ts';
import { forgetGiverMarks, rollUpTotals } from './modules/ledger/roll-up-totals.ts';
import { memberRoutes } from './modules/member/routes.ts';
import { MESSAGE_QUEUES, messageSweepers, messageWorkers } from './modules/messages/background.ts';
import {
  PUSH_QUEUE,
  pushNotification,
  sweepPushes,
} from './modules/notifications/push-notifications.ts';
import { notificationRoutes } from './modules/notifications/routes.ts';
import { offeringTypeRoutes } from './modules/offering-types/routes.ts';
import { shipOfferingTypes } from './modules/offering-types/ship-types.ts';
import { chargeUnattended } from './modules/payments/charge-unattended.ts';
import { clockSweeper } from './modules/payments/follow-clock.ts';
import { sweepRefunds } from './modules/payments/follow-refund.ts';
import { paymentChecks } from './modules/payments/integrity.ts';
import type { PaymentContext } from './modules/payments/purpose.ts';
import { reconcile } from './modules/payments/recovery/reconcile.ts';
import { paymentRoutes } from './modules/payments/routes.ts';
import { lapsePayments, sweepAttempts } from './modules/payments/sweep-payments.ts';
import { sweepDisputes } from './modules/payments/sync-disputes.ts';
import { findUnreportedRefunds } from './modules/payments/sync-refunds.ts';
import { churchesServedBy } from './modules/permissions/church-staff.ts';
import { permissionRoutes } from './modules/permissions/routes.ts';
import { shipRoles } from './modules/permissions/ship-roles.ts';
import { shipRegions } from './modules/places/regions.ts';
import { placeRoutes } from './modules/places/routes.ts';
import { privacyRoutes } from './modules/privacy/routes.ts';
import { ledgerCheckSweeper } from './modules/records/check-ledger.ts';
import { forgetOldRecords } from './modules/records/forget-old-records.ts';
import { keepErrors } from './modules/records/keep-errors.ts';
import { recordRoutes } from './modules/records/routes.ts';
import { beginPlan } from './modules/recurring/begin-plan.ts';
import { followPeriods } from './modules/recurring/follow-periods.ts';
import { recurringChecks } from './modules/recurring/integrity.ts';
import { planHooks } from './modules/recurring/recover-plans.ts';
import { recurringRoutes } from './modules/recurring/routes.ts';
import { runPlans } from './modules/recurring/run-plans.ts';
import { reportRoutes } from './modules/reports/routes.ts';
import { returnModule } from './modules/returns/module.ts';
import { rollModule } from './modules/roll/module.ts';
import { sweepSettlements } from './modules/settlements/fetch-settlements.ts';
import { settlementChecks } from './modules/settlements/integrity.ts';
import { settlementRoutes } from './modules/settlements/routes.ts';
import { statementModule } from './modules/statements/module.ts';
import { supportRoutes } from './modules/support/routes.ts';
import { templateRoutes } from './modules/templates/routes.ts';
import { ussdModule } from './modules/ussd/module.ts';

// Where the modules are joined: all that the server answers, runs and checks is listed here.

export type AppContext = PaymentContext;

const MODULES: Module<AppContext>[] = [
  rollModule,
  statementModule,
  countModule,
  returnModule,
  ussdModule,
];
const WORKERS = MODULES.flatMap(({ workers = {} }) => Object.entries(workers));

export function withPurposes(ctx: Context): AppContext {
  return { ...ctx, purposes: { gift: giftPurpose(planHooks), booking: bookingPurpose } };
}

/** What every installation has, demo or not. Safe to repeat. */
export async function shipReferenceData(ctx: LocalContext): Promise<void> {
  await shipRegions(ctx);
  await shipRoles(ctx);
  await shipOfferingTypes(ctx);
}

export function socketAccess(ctx: LocalContext): SocketAccess {
  return {
    identify: (token) => identify(ctx, token),
    stillAlive: (ids) => sessionsStillAlive(ctx, ids),
    churchesOf: (ids) => churchesServedBy(ctx.db, ids),
  };
}

export function wholeApi(ctx: AppContext): Api {
  const routes = [
    installationRoutes,
    placeRoutes,
    bankRoutes,
    churchRoutes,
    offeringTypeRoutes,
    (each: AppContext) => givingRoutes(each, beginPlan),
    memberRoutes,
    recurringRoutes,
    paymentRoutes,
    signInRoutes,
    profileRoutes,
    privacyRoutes,
    notificationRoutes,
    supportRoutes,
    permissionRoutes,
    applicationRoutes,
    churchProfileRoutes,
    churchUserRoutes,
    churchGiftRoutes,
    reportRoutes,
    settlementRoutes,
    administrationRoutes,
    adminChurchRoutes,
    churchMapRoutes,
    importRoutes,
    adminTypeRoutes,
    adminMoneyRoutes,
    adminSettingRoutes,
    apiKeyRoutes,
    groupRoutes,
    contentRoutes,
    broadcastRoutes,
    templateRoutes,
    eventRoutes,
    ...MODULES.map((each) => each.routes),
    recordRoutes,
    (each: AppContext) => adminHomeRoutes(each, INTEGRITY_CHECKS),
  ].flatMap((routesOf) => routesOf(ctx));
  return { routes: [...routes, deliveryRoute(ctx, routes)], admit: doorkeeperFor(ctx) };
}

export const QUEUES = [...MESSAGE_QUEUES, PUSH_QUEUE, ...WORKERS.map(([queue]) => queue)];

export function allWorkers(ctx: AppContext): Worker[] {
  return [
    ...messageWorkers(ctx),
    { queue: PUSH_QUEUE, run: (id) => pushNotification(ctx, id) },
    ...WORKERS.map(([queue, work]) => ({ queue, run: (id: string) => work(ctx, id) })),
  ];
}

export function allSweepers(ctx: AppContext): Sweeper[] {
  const sweepers: Sweeper[] = [
    clockSweeper(ctx),
    { name: 'reconciliation', everyMs: SECOND_MS, run: (stopping) => reconcile(ctx, stopping) },
    { name: 'attempts', everyMs: 2 * SECOND_MS, run: () => sweepAttempts(ctx) },
    { name: 'plans', waitsForRecovery: true, everyMs: 2 * SECOND_MS, run: () => runPlans(ctx) },
    {
      name: 'saved cards',
      waitsForRecovery: true,
      everyMs: 2 * SECOND_MS,
      run: () => chargeUnattended(ctx),
    },
    {
      name: 'periods',
      waitsForRecovery: true,
      everyMs: 2 * SECOND_MS,
      run: () => followPeriods(ctx),
    },
    { name: 'lapses', waitsForRecovery: true, everyMs: MINUTE_MS, run: () => lapsePayments(ctx) },
    {
      name: 'bookings',
      waitsForRecovery: true,
      everyMs: 3 * SECOND_MS,
      run: () => sweepBookings(ctx),
    },
    {
      name: 'reminders',
      waitsForRecovery: true,
      everyMs: 2 * SECOND_MS,
      run: () => remindGivers(ctx),
    },
    {
      name: 'pushes',
      waitsForRecovery: true,
      everyMs: 10 * SECOND_MS,
      run: () => sweepPushes(ctx),
    },
    ...messageSweepers(ctx),
    {
      name: 'refunds',
      waitsForRecovery: true,
      everyMs: 5 * SECOND_MS,
      run: () => sweepRefunds(ctx),
    },
    { name: 'unreported refunds', everyMs: MINUTE_MS, run: () => findUnreportedRefunds(ctx) },
    { name: 'disputes', everyMs: 30 * SECOND_MS, run: () => sweepDisputes(ctx) },
    {
      name: 'settlements',
      waitsForRecovery: true,
      everyMs: 3 * SECOND_MS,
      run: () => sweepSettlements(ctx),
    },
    { name: 'subaccounts', everyMs: MINUTE_MS, run: () => watchSubaccounts(ctx) },
    { name: 'roll-ups', everyMs: 2 * SECOND_MS, run: () => rollUpTotals(ctx) },
    { name: 'giver marks', everyMs: HOUR_MS, run: () => forgetGiverMarks(ctx) },
    { name: 'sign-ins', everyMs: HOUR_MS, run: () => forgetExpired(ctx) },
    { name: 'contact changes', everyMs: MINUTE_MS, run: () => sweepContactChanges(ctx) },
    { name: 'retention', everyMs: HOUR_MS, run: (stopping) => forgetOldRecords(ctx, stopping) },
    { name: 'errors', everyMs: 5 * SECOND_MS, run: () => keepErrors(ctx) },
    ledgerCheckSweeper(ctx, INTEGRITY_CHECKS),
    ...importSweepers(ctx),
    ...broadcastSweepers(ctx),
    ...MODULES.flatMap((each) => each.sweepers?.(ctx) ?? []),
  ];
  return sweepers.map((sweeper) => heldWhileRecovering(ctx.db, sweeper));
}

export const INTEGRITY_CHECKS: IntegrityCheck[] = [
  ...ledgerChecks,
  ...paymentChecks,
  ...givingChecks,
  ...recurringChecks,
  ...settlementChecks,
  ...eventChecks,
  ...MODULES.flatMap(({ checks = [] }) => checks),
];
