import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { inTransaction } from '#server/platform/context.ts';
import type { Draft } from '#server/platform/db/draft.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import type { Charge, GatewayAnswer, GatewayFailure, Progress } from '#server/providers/gateway.ts';
import { alertAdmins } from './alert-admins.ts';
import { GATEWAY_DOWN_RETRY_MS } from './attempt-rules.ts';
import { checkAttempt, followProgress } from './check-attempt.ts';
import { lockAttempt, moveAttempt, type Held } from './payment-store.ts';
import type { PaymentContext, PaymentTx } from './purpose.ts';
import { noteLoss } from './recovery/reconciliation-store.ts';
import { recoverPayment } from './recovery/recover-payment.ts';
import type { SavedCard } from './saved-methods.ts';
import type { Attempt, Payment } from './tables/payments.ts';

/** A refusal that a person must mend is not tried again every few seconds. */
const REFUSED_RETRY_MS = 15 * MINUTE_MS;

/** The right to send one attempt, already committed. */
export interface Claim {
  payment: Payment;
  attempt: Attempt;
  /** The attempt as it was, to go back to if the call turns out to have had no effect. */
  before: Attempt;
  card?: SavedCard;
  /** For the gateway to keep. */
  record: string;
}

function callFor(
  ctx: PaymentContext,
  { payment, attempt, card, record }: Claim,
): Promise<GatewayAnswer<Progress>> {
  const { reference, phone, network, subaccountCode } = attempt;
  if (subaccountCode === null) throw new Error('A claimed attempt has no subaccount');
  const charge: Charge = {
    reference,
    subaccountCode,
    record,
    amountMinor: payment.amountMinor,
    platformShareMinor: payment.platformShareMinor,
    currency: payment.currency,
    // The gateway insists on an address, and most payers have none.
    email:
      payment.payerEmail ?? `${payment.reference.toLowerCase()}@${ctx.config.guestEmailDomain}`,
  };
  const returnUrl = privateUrl(ctx.config, payment.returnPath);
  if (card) {
    return callGateway(ctx, 'charge_card', attempt.attended ? 'urgent' : 'background', (gateway) =>
      gateway.chargeCard({ ...charge, email: card.email }, card.token, returnUrl),
    );
  }
  return phone !== null && network !== null
    ? callGateway(ctx, 'charge', 'urgent', (gateway) =>
        gateway.promptWallet(charge, phone, network),
      )
    : callGateway(ctx, 'initialize', 'urgent', (gateway) =>
        gateway.openCheckout(charge, returnUrl),
      );
}

/** Nobody is there to try another way, so a saved card's charge fails only if the card itself is refused. */
function asSeenBy({ attended }: Attempt, trouble: GatewayFailure): GatewayFailure {
  const waits = trouble.kind === 'refused' && !attended && !trouble.ofCard;
  return waits ? { kind: 'unreachable', refusal: trouble.message } : trouble;
}

function waitAfter(trouble: GatewayFailure, { attended }: Attempt): number {
  if (trouble.kind === 'busy') return trouble.retryAfterMs;
  const refused = trouble.kind === 'unreachable' && trouble.refusal !== undefined;
  return refused && !attended ? REFUSED_RETRY_MS : GATEWAY_DOWN_RETRY_MS;
}

/** Only someone with the keys can mend it, so admins hear of each such refusal, once a day. */
async function reportRefusal(tx: PaymentTx, refusal: string): Promise<void> {
  const daily = { key: `refusal:${refusal.slice(0, 100)}`, cap: 1, windowMs: DAY_MS };
  if ((await consumeRateLimit(tx, daily)).allowed)
    await alertAdmins(tx, 'gateway_refusing', { values: { text: refusal } });
}

function changesAfter(
  trouble: GatewayFailure,
  { attempt, before }: Claim,
  now: Date,
): Partial<Attempt> {
  if (trouble.kind === 'refused' && before.state === 'resting') {
    const reason = trouble.ofCard ? 'card_unusable' : 'gateway_refused';
    return { state: 'failed', reason, gatewayText: trouble.message };
  }
  if (trouble.kind !== 'busy' && trouble.kind !== 'unreachable') return { nextCheckAt: now };

  const { state, sentAt, nextCheckAt } = before;
  // An earlier send that got no answer is as unknown as it was.
  if (state === 'sending') return { sentAt, nextCheckAt };
  return {
    state,
    sentAt,
    nextCheckAt,
    reason: trouble.kind === 'busy' ? 'gateway_busy' : 'gateway_unavailable',
    retryAt: addMs(now, waitAfter(trouble, attempt)),
  };
}

/**
 * Calls the gateway for a claimed attempt, outside any transaction, and records what came of it. If that was a plain
 * reply, it gives the payment and attempt as they stand.
 */
export async function sendAttempt(
  ctx: PaymentContext,
  claim: Claim,
  claimedIn?: Draft,
): Promise<Held | undefined> {
  const answer = await callFor(ctx, claim);
  if (answer.kind === 'ok') return followProgress(ctx, claim.attempt, answer.value, claimedIn);
  const trouble = asSeenBy(claim.attempt, answer);
  // We never sent it, by our rows, and the gateway has it.
  const lost = trouble.kind === 'duplicate' && claim.before.sentAt === null;
  if (lost) await inTransaction(ctx, noteLoss);
  const released = await inTransaction(ctx, async (tx) => {
    if (trouble.kind === 'unreachable' && trouble.refusal) await reportRefusal(tx, trouble.refusal);
    const { payment, attempt } = await lockAttempt(tx.db, claim.attempt);
    const stillOurs = attempt.claimedUntil?.getTime() === claim.attempt.claimedUntil?.getTime();
    if (attempt.state !== 'sending' || !stillOurs) return attempt;
    const changes = changesAfter(trouble, claim, tx.clock.now());
    return moveAttempt(tx, payment, attempt, { ...changes, claimedUntil: null });
  });
  if (lost) await recoverPayment(ctx, claim.payment.reference, 'urgent', released.number);
  if (trouble.kind === 'duplicate') await checkAttempt(ctx, released, 'urgent');
  return undefined;
}
