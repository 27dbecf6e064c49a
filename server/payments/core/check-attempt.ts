import type { Draft } from '#server/platform/db/draft.ts';
import { inOneWrite } from '#server/platform/in-one-write.ts';
import { callGateway, type Priority } from '#server/platform/limits/call-gateway.ts';
import type { Progress } from '#server/providers/gateway.ts';
import { isClaimed } from './attempt-rules.ts';
import { completeAttempt } from './complete-attempt.ts';
import { lockAttempt, type Held } from './payment-store.ts';
import type { PaymentContext, PaymentTx } from './purpose.ts';
import { isNews, recordFinding, type Finding } from './record-finding.ts';
import { syncRefunds } from './sync-refunds.ts';
import type { Attempt } from './tables/payments.ts';

/** Verify says only that a charge is open. If we missed which step it is at, this asks. */
async function findStep(
  ctx: PaymentContext,
  attempt: Attempt,
  priority: Priority,
): Promise<Finding> {
  const stepUnknown = ['resting', 'sending', 'processing'].includes(attempt.state);
  if (attempt.method !== 'mobile_money' || !stepUnknown || isClaimed(attempt, ctx.clock.now())) {
    return { state: 'open' };
  }
  const answer = await callGateway(ctx, 'check_charge', priority, (gateway) =>
    gateway.checkCharge(attempt.reference),
  );
  const step = answer.kind === 'ok' ? answer.value : null;
  return step?.state === 'prompted' || step?.state === 'code_needed' ? step : { state: 'open' };
}

/**
 * Asks the gateway how an attempt stands, and acts on the answer. The webhook and the sweepers all
 * come through here. Gives what was found, or null if the gateway could not say. If it is `batched`,
 * the caller has already reserved its call and set its next check.
 */
export async function checkAttempt(
  ctx: PaymentContext,
  attempt: Attempt,
  priority: Priority,
  { batched = false } = {},
): Promise<Finding['state'] | 'paid' | null> {
  const answer = await callGateway(ctx, 'verify', batched ? 'reserved' : priority, (gateway) =>
    gateway.verify(attempt.reference),
  );
  if (answer.kind !== 'ok' && answer.kind !== 'not_found') return null;

  const progress = answer.kind === 'ok' ? answer.value.progress : ({ state: 'not_found' } as const);
  if (progress.state === 'paid') {
    await inOneWrite(ctx, (tx) => completeAttempt(tx, attempt, progress.receipt));
    if (progress.receipt.reversed) await syncRefunds(ctx, attempt.reference);
    return 'paid';
  }
  const finding = progress.state === 'open' ? await findStep(ctx, attempt, priority) : progress;
  if (!batched || isNews(ctx.clock, attempt, finding))
    await inOneWrite(ctx, (tx) => recordFinding(tx, attempt, finding, 'check'));
  return finding.state;
}

/**
 * Acts on the gateway's reply to a charge or a code. A claim of success is verified first. Any other reply is only
 * recorded, and then it gives the payment and attempt as they stand.
 */
export async function followProgress(
  ctx: PaymentContext,
  attempt: Attempt,
  progress: Progress,
  claimedIn?: Draft,
): Promise<Held | undefined> {
  const finding: Finding = progress.state === 'paid' ? { state: 'needs_verifying' } : progress;
  const record = async (tx: PaymentTx): Promise<Held> =>
    lockAttempt(tx.db, await recordFinding(tx, attempt, finding, 'reply'));
  const { result: held } = await inOneWrite(ctx, record, claimedIn);
  if (finding.state !== 'needs_verifying') return held;
  await checkAttempt(ctx, held.attempt, held.attempt.attended ? 'urgent' : 'background');
  return undefined;
}
