import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type {
  Gateway,
  GatewayAnswer,
  GatewayEndpoint,
  GatewayPage,
} from '#server/providers/gateway.ts';
import type { Context, LocalContext } from '../context.ts';
import { countHeldBack, timeGatewayCall } from '../metrics.ts';
import {
  exhaustRateLimit,
  readRateLimit,
  consumeRateLimit,
  type RateLimit,
  type Spend,
} from './budgets.ts';
import { LeasedBudgets } from './leased-budget.ts';

/** How far into each minute's budget a caller may go. What it leaves is for those above it. */
const BUDGET_SHARES = {
  /** A giver who is present, or money that has just arrived. */
  urgent: 1,
  /** A screen asking how a payment stands. */
  polling: 0.75,
  background: 0.5,
};
/** How much of its share of verifications a caller that is not urgent may take as a minute begins. */
const HEAD_START = 1 / 6;
const MAX_PAGES = 2000;

export type Priority = keyof typeof BUDGET_SHARES;

/**
 * Screens that poll could use up their share of verifications in a minute's first seconds, and leave
 * too few for the money that arrives in the rest of it. So those shares grow as the minute passes.
 */
function isPaced(endpoint: GatewayEndpoint, priority: Priority): boolean {
  return endpoint === 'verify' && priority !== 'urgent';
}

function keyOf(endpoint: GatewayEndpoint): string {
  return `gateway:${endpoint}`;
}

function budgetOf(
  { config }: LocalContext,
  endpoint: GatewayEndpoint,
  priority: Priority,
): RateLimit {
  const cap = Math.ceil(config.gatewayCallsPerMinute[endpoint] * BUDGET_SHARES[priority]);
  return { key: keyOf(endpoint), cap, windowMs: MINUTE_MS };
}

/** How many calls would be let through now. A sweeper takes no more work than this. */
export async function hasGatewayCapacity(
  ctx: LocalContext,
  endpoint: GatewayEndpoint,
  priority: Priority,
): Promise<number> {
  const { used, leftMs } = await readRateLimit(ctx, budgetOf(ctx, endpoint, priority));
  const passed = leftMs > 0 ? Math.max(1 - leftMs / MINUTE_MS, 0) : 0;
  const pace = isPaced(endpoint, priority) ? Math.min(passed + HEAD_START, 1) : 1;
  const cap = ctx.config.gatewayCallsPerMinute[endpoint] * BUDGET_SHARES[priority] * pace;
  return Math.max(Math.ceil(cap) - used, 0);
}

/** Spends the budget for a batch of calls, or for none. They must then all be made at once, as `reserved`. */
export async function reserveGatewayCalls(
  ctx: LocalContext,
  endpoint: GatewayEndpoint,
  priority: Priority,
  count: number,
): Promise<boolean> {
  return (await consumeRateLimit(ctx, budgetOf(ctx, endpoint, priority), count)).allowed;
}

const leases = new WeakMap<Gateway, LeasedBudgets>();

function leasesOf({ providers: { gateway } }: Context): LeasedBudgets {
  const own = leases.get(gateway) ?? new LeasedBudgets();
  leases.set(gateway, own);
  return own;
}

async function spendOne(
  ctx: Context,
  endpoint: GatewayEndpoint,
  priority: Priority,
): Promise<Spend> {
  const budget = budgetOf(ctx, endpoint, priority);
  if (priority === 'urgent') return leasesOf(ctx).spend(ctx, budget);
  if (isPaced(endpoint, priority) && (await hasGatewayCapacity(ctx, endpoint, priority)) === 0)
    return { allowed: false, retryAfterMs: SECOND_MS };
  return consumeRateLimit(ctx, budget);
}

let urgentCalls = 0;

/** How many of this process's requests to pay, and webhooks, are waiting for the gateway. */
export function countUrgentCalls(): number {
  return urgentCalls;
}

/** Every gateway call goes through here, so that all processes keep within its rate limits. */
export async function callGateway<Value>(
  ctx: Context,
  endpoint: GatewayEndpoint,
  priority: Priority | 'reserved',
  call: (gateway: Gateway) => Promise<GatewayAnswer<Value>>,
): Promise<GatewayAnswer<Value>> {
  if (priority !== 'reserved') {
    const budget = await spendOne(ctx, endpoint, priority);
    if (!budget.allowed) {
      countHeldBack(endpoint);
      return { kind: 'busy', retryAfterMs: budget.retryAfterMs };
    }
  }

  const answering = timeGatewayCall(endpoint, call(ctx.providers.gateway));
  const urgent = Number(priority === 'urgent');
  urgentCalls += urgent;
  const answer = await answering.finally(() => (urgentCalls -= urgent));
  if (answer.kind === 'busy') {
    leasesOf(ctx).drop(keyOf(endpoint));
    await exhaustRateLimit(ctx, keyOf(endpoint), answer.retryAfterMs);
  }
  return answer;
}

/** Reads a list to its end, each page within the budget. Trouble on any page is the answer. */
export async function readEveryPage<Row>(
  ctx: Context,
  endpoint: GatewayEndpoint,
  priority: Priority,
  call: (gateway: Gateway, page: number) => Promise<GatewayAnswer<GatewayPage<Row>>>,
): Promise<GatewayAnswer<Row[]>> {
  const rows: Row[] = [];
  for (let page = 1; page <= MAX_PAGES; page += 1) {
    const answer = await callGateway(ctx, endpoint, priority, (gateway) => call(gateway, page));
    if (answer.kind !== 'ok') return answer;
    rows.push(...answer.value.rows);
    if (!answer.value.more) return { kind: 'ok', value: rows };
  }
  return { kind: 'unknown' };
}
