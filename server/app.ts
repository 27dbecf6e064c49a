import { HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { Context, LocalContext } from './platform/context.ts';
import type { IntegrityCheck } from './platform/db/integrity.ts';
import type { Api } from './platform/http/register-api.ts';
import type { Sweeper, Worker } from './platform/jobs/job.ts';
import type { SocketAccess } from './platform/live/start-sockets.ts';
import type { Domain } from './platform/domain.ts';
import { adminHomeRoutes } from './console/home/routes.ts';
import { adminMoneyRoutes } from './console/money/routes.ts';
import { adminSettingRoutes } from './console/settings/routes.ts';
import { adminTypeRoutes } from './churches/offering-types/admin-routes.ts';
import { sweepContactChanges } from './identity/users/change-contacts.ts';
import { adminChurchRoutes } from './churches/review/routes.ts';
import { administrationRoutes } from './identity/users/routes.ts';
import { apiKeyRoutes } from './identity/api-keys/routes.ts';
import { applicationRoutes } from './churches/applications/routes.ts';
import { watchSubaccounts } from './churches/applications/watch-subaccounts.ts';
import { deliveryRoute } from './identity/auth/deliver-request.ts';
import { createAuthorizer } from './identity/auth/authorizer.ts';
import { purgeExpiredSignIns } from './identity/auth/forget-expired.ts';
import { profileRoutes } from './identity/auth/profile-routes.ts';
import { identify, sessionsStillAlive } from './identity/auth/sessions.ts';
import { signInRoutes } from './identity/auth/sign-in-routes.ts';
import { bankRoutes } from './churches/directory/bank-routes.ts';
import { broadcastRoutes } from './messaging/broadcasts/routes.ts';
import { broadcastSweepers } from './messaging/broadcasts/sweepers.ts';
import { churchGiftRoutes } from './giving/transactions/routes.ts';
import { churchMapRoutes } from './churches/map/routes.ts';
import { churchProfileRoutes } from './churches/profile/routes.ts';
import { churchUserRoutes } from './identity/church-users/routes.ts';
import { churchRoutes } from './churches/directory/routes.ts';
import { contentRoutes } from './console/content/routes.ts';
import { countModule } from './books/counts/module.ts';
import { bookingPurpose } from './events/bookings/booking-purpose.ts';
import { sweepBookings } from './events/bookings/sweep-bookings.ts';
import { eventChecks } from './events/core/integrity.ts';
import { eventRoutes } from './events/routes.ts';
import { giftPurpose } from './giving/core/gift-purpose.ts';
import { givingChecks } from './giving/core/integrity.ts';
import { remindGivers } from './giving/core/remind-givers.ts';
import { givingRoutes } from './giving/give/routes.ts';
import { groupRoutes } from './members/groups/routes.ts';
import { importRoutes } from './imports/uploads/routes.ts';
import { importSweepers } from './imports/uploads/sweepers.ts';
import { heldWhileRecovering } from './platform/installation/recovering.ts';
import { installationRoutes } from './platform/installation/routes.ts';
import { ledgerChecks } from './books/core/integrity.ts';
import { purgeGiverMarks, rollUpTotals } from './books/core/roll-up-totals.ts';
import { memberRoutes } from './giving/history/routes.ts';
import { MESSAGE_QUEUES, messageSweepers, messageWorkers } from './messaging/core/background.ts';
import { PUSH_QUEUE, pushNotification, sweepPushes } from './identity/core/push-notifications.ts';
import { notificationRoutes } from './identity/notifications/routes.ts';
import { offeringTypeRoutes } from './churches/offering-types/routes.ts';
import { seedOfferingTypes } from './churches/core/ship-types.ts';
import { chargeUnattended } from './payments/core/charge-unattended.ts';
import { clockSweeper } from './payments/core/follow-clock.ts';
import { sweepRefunds } from './payments/core/follow-refund.ts';
import { paymentChecks } from './payments/core/integrity.ts';
import type { PaymentContext } from './payments/core/purpose.ts';
import { reconcile } from './payments/core/recovery/reconcile.ts';
import { paymentRoutes } from './payments/webhooks/routes.ts';
import { lapsePayments, sweepAttempts } from './payments/core/sweep-payments.ts';
import { sweepDisputes } from './payments/core/sync-disputes.ts';
import { findUnreportedRefunds } from './payments/core/sync-refunds.ts';
import { churchesServedBy } from './identity/core/church-staff.ts';
import { permissionRoutes } from './identity/permissions/routes.ts';
import { seedRoles } from './identity/core/ship-roles.ts';
import { seedRegions } from './platform/places/regions.ts';
import { placeRoutes } from './platform/places/routes.ts';
import { privacyRoutes } from './console/privacy/routes.ts';
import { ledgerCheckSweeper } from './console/records/check-ledger.ts';
import { purgeOldRecords } from './console/records/forget-old-records.ts';
import { storeServerErrors } from './console/records/keep-errors.ts';
import { recordRoutes } from './console/records/routes.ts';
import { beginPlan } from './giving/recurring/begin-plan.ts';
import { followPeriods } from './giving/recurring/follow-periods.ts';
import { recurringChecks } from './giving/recurring/integrity.ts';
import { planHooks } from './giving/recurring/recover-plans.ts';
import { recurringRoutes } from './giving/recurring/routes.ts';
import { runPlans } from './giving/recurring/run-plans.ts';
import { reportRoutes } from './books/reports/routes.ts';
import { returnModule } from './books/returns/module.ts';
import { rollModule } from './members/roll/module.ts';
import { sweepSettlements } from './payments/settlements/fetch-settlements.ts';
import { settlementChecks } from './payments/settlements/integrity.ts';
import { settlementRoutes } from './payments/settlements/routes.ts';
import { statementModule } from './giving/statements/module.ts';
import { supportRoutes } from './console/support/routes.ts';
import { templateRoutes } from './messaging/templates/routes.ts';
import { ussdModule } from './giving/ussd/module.ts';

// Where the modules are joined: all that the server answers, runs and checks is listed here.

export type AppContext = PaymentContext;

const MODULES: Domain<AppContext>[] = [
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
export async function seedReferenceData(ctx: LocalContext): Promise<void> {
  await seedRegions(ctx);
  await seedRoles(ctx);
  await seedOfferingTypes(ctx);
}

export function socketAccess(ctx: LocalContext): SocketAccess {
  return {
    identify: (token) => identify(ctx, token),
    stillAlive: (ids) => sessionsStillAlive(ctx, ids),
    churchesOf: (ids) => churchesServedBy(ctx.db, ids),
  };
}

export function createApi(ctx: AppContext): Api {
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
  return { routes: [...routes, deliveryRoute(ctx, routes)], admit: createAuthorizer(ctx) };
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
    { name: 'giver marks', everyMs: HOUR_MS, run: () => purgeGiverMarks(ctx) },
    { name: 'sign-ins', everyMs: HOUR_MS, run: () => purgeExpiredSignIns(ctx) },
    { name: 'contact changes', everyMs: MINUTE_MS, run: () => sweepContactChanges(ctx) },
    { name: 'retention', everyMs: HOUR_MS, run: (stopping) => purgeOldRecords(ctx, stopping) },
    { name: 'errors', everyMs: 5 * SECOND_MS, run: () => storeServerErrors(ctx) },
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
