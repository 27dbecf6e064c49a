import type { Call } from '#common/platform/api/call.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { purgeOldRecords } from '#server/platform/db/retention.ts';
import { booksDomain } from './books/domain.ts';
import { churchesDomain } from './churches/domain.ts';
import { consoleDomain } from './console/domain.ts';
import { bookingPurpose } from './events/bookings/booking-purpose.ts';
import { eventsDomain } from './events/domain.ts';
import { givingDomain } from './giving/domain.ts';
import { giftPurpose } from './giving/purpose/gift-purpose.ts';
import { planHooks } from './giving/recurring/recover-plans.ts';
import { createAuthorizer } from './identity/auth/authorizer.ts';
import { deliveryRoute } from './identity/auth/deliver-request.ts';
import { identify, sessionsStillAlive } from './identity/auth/sessions.ts';
import { churchesServedBy } from './identity/core/church-staff.ts';
import { identityDomain } from './identity/domain.ts';
import { importsDomain } from './imports/domain.ts';
import { membersDomain } from './members/domain.ts';
import { messagingDomain } from './messaging/domain.ts';
import type { PaymentContext } from './payments/core/purpose.ts';
import { Watches } from './payments/core/watches.ts';
import { paymentsDomain } from './payments/domain.ts';
import type { Context, LocalContext } from './platform/context.ts';
import type { IntegrityCheck } from './platform/db/integrity.ts';
import type { Domain } from './platform/define-domain.ts';
import { platformDomain } from './platform/domain.ts';
import { priorityOf } from './platform/http/call-priority.ts';
import type { Api } from './platform/http/register-api.ts';
import type { Route } from './platform/http/route.ts';
import { pausedWhileRecovering } from './platform/installation/recovering.ts';
import type { Workers } from './platform/jobs/jobs.ts';
import type { Sweeper } from './platform/jobs/sweepers.ts';
import type { SocketAccess } from './platform/live/start-sockets.ts';

// Joins the domains. Each lists its own routes, sweepers, workers and checks in its `domain.ts`.

export type AppContext = PaymentContext;

const CHECKED_DOMAINS: Domain<AppContext>[] = [
  platformDomain,
  churchesDomain,
  membersDomain,
  messagingDomain,
  identityDomain,
  booksDomain,
  paymentsDomain,
  givingDomain,
  eventsDomain,
  importsDomain,
];

export const INTEGRITY_CHECKS: IntegrityCheck[] = CHECKED_DOMAINS.flatMap(
  ({ checks = [] }) => checks,
);

const DOMAINS = [...CHECKED_DOMAINS, consoleDomain(INTEGRITY_CHECKS)];

export const WORKERS: Workers<AppContext> = Object.fromEntries(
  DOMAINS.flatMap(({ workers = {} }) => Object.entries(workers)),
);

export function withPurposes(ctx: Context): AppContext {
  const purposes = { gift: giftPurpose(planHooks), booking: bookingPurpose };
  return { ...ctx, purposes, watches: new Watches() };
}

export async function seedReferenceData(ctx: LocalContext): Promise<void> {
  for (const { seed } of DOMAINS) await seed?.(ctx);
}

export function socketAccess(ctx: LocalContext): SocketAccess {
  return {
    identify: (token) => identify(ctx, token),
    stillAlive: (ids) => sessionsStillAlive(ctx, ids),
    churchesOf: (ids) => churchesServedBy(ctx.db, ids),
  };
}

function routesOn(ctx: AppContext): Route[] {
  return DOMAINS.flatMap((domain) => domain.routes).flatMap((routesOf) => routesOf(ctx));
}

/** `giving` is the same context on giving's own connections. */
export function createApi(ctx: AppContext, giving = ctx): Api {
  const isOrdinary = (call: Call): boolean => priorityOf(call) === 'ordinary';
  const onGiving = routesOn(giving);
  const routes = routesOn(ctx).map((each, at) => (!isOrdinary(each.call) && onGiving[at]) || each);
  const [admitOrdinary, admitGiving] = [createAuthorizer(ctx), createAuthorizer(giving)];
  return {
    routes: [...routes, deliveryRoute(giving, routes)],
    admit: (call, bearer, id) => (isOrdinary(call) ? admitOrdinary : admitGiving)(call, bearer, id),
  };
}

export function applyRetention(ctx: LocalContext, stopping?: AbortSignal): Promise<void> {
  return purgeOldRecords(
    ctx,
    DOMAINS.flatMap(({ retention }) => retention ?? []),
    stopping,
  );
}

export function allSweepers(ctx: AppContext, giving = ctx): Sweeper[] {
  const retention: Sweeper = {
    name: 'retention',
    everyMs: HOUR_MS,
    run: (stopping) => applyRetention(ctx, stopping),
  };
  return [...DOMAINS.flatMap(({ sweepers }) => sweepers?.(ctx, giving) ?? []), retention].map(
    (sweeper) => pausedWhileRecovering(ctx, sweeper),
  );
}
