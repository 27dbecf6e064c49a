import { MINUTE_MS } from '#common/durations.ts';
import type { Context } from '../../context.ts';
import { countHeldBack, timeGatewayCall } from '../../metrics/instruments.ts';
import type {
  Gateway,
  GatewayAnswer,
  GatewayEndpoint,
  GatewayPage,
} from '../../providers/gateway.ts';
import { exhaust, spend } from './budgets.ts';

/** How far into each minute's budget a caller may go. What it leaves is for those above it. */
const BUDGET_SHARES = {
  /** A giver who is present, or money that has just arrived. */
  urgent: 1,
  /** A screen asking how a payment stands. */
  polling: 0.75,
  background: 0.5,
};
const MAX_PAGES = 2000;

export type Priority = keyof typeof BUDGET_SHARES;

/** Every gateway call goes through here, so that all processes keep within its rate limits. */
export async function callGateway<Value>(
  ctx: Context,
  endpoint: GatewayEndpoint,
  priority: Priority,
  call: (gateway: Gateway) => Promise<GatewayAnswer<Value>>,
): Promise<GatewayAnswer<Value>> {
  const key = `gateway:${endpoint}`;
  const cap = Math.ceil(ctx.config.gatewayCallsPerMinute[endpoint] * BUDGET_SHARES[priority]);
  const budget = await spend(ctx, { key, cap, windowMs: MINUTE_MS });
  if (!budget.allowed) {
    countHeldBack(endpoint);
    return { kind: 'busy', retryAfterMs: budget.retryAfterMs };
  }

  const answer = await timeGatewayCall(endpoint, call(ctx.providers.gateway));
  if (answer.kind === 'busy') await exhaust(ctx, key, answer.retryAfterMs);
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
