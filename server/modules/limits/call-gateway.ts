import { MINUTE_MS } from '#common/durations.ts';
import type { Context } from '../../context.ts';
import type { Gateway, GatewayAnswer, GatewayEndpoint } from '../../providers/gateway.ts';
import { exhaust, spend } from './budgets.ts';

/** How far into each minute's budget a caller may go. What it leaves is for those above it. */
const BUDGET_SHARES = {
  /** A giver who is present, or money that has just arrived. */
  urgent: 1,
  /** A screen asking how a payment stands. */
  polling: 0.75,
  background: 0.5,
};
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
  if (!budget.allowed) return { kind: 'busy', retryAfterMs: budget.retryAfterMs };

  const answer = await call(ctx.providers.gateway);
  if (answer.kind === 'busy') await exhaust(ctx, key, answer.retryAfterMs);
  return answer;
}
