import { addMs } from '#common/durations.ts';
import { inTransaction } from '../../context.ts';
import { ownerUrl } from '../../gift-links.ts';
import type { Charge, GatewayAnswer, GatewayTrouble, Progress } from '../../providers/gateway.ts';
import { callGateway } from '../limits/call-gateway.ts';
import type { SavedCard } from '../saved-methods/saved-methods.ts';
import { GATEWAY_DOWN_RETRY_MS } from './attempt-rules.ts';
import { checkAttempt, followProgress } from './check-attempt.ts';
import { getAttempt, lockPayment, moveAttempt } from './payment-store.ts';
import type { PaymentContext } from './purpose.ts';
import type { Attempt, Payment } from './tables.ts';

/** The right to send one attempt, already committed. */
export interface Claim {
  payment: Payment;
  attempt: Attempt;
  /** The attempt as it was, to go back to if the call turns out to have had no effect. */
  before: Attempt;
  card?: SavedCard;
}

function callFor(
  ctx: PaymentContext,
  { payment, attempt, card }: Claim,
): Promise<GatewayAnswer<Progress>> {
  const { reference, phone, network, subaccountCode } = attempt;
  if (subaccountCode === null) throw new Error('A claimed attempt has no subaccount');
  const charge: Charge = {
    reference,
    subaccountCode,
    amountMinor: payment.amountMinor,
    platformShareMinor: payment.platformShareMinor,
    currency: payment.currency,
    // The gateway insists on an address, and most givers have none.
    email:
      payment.payerEmail ?? `${payment.reference.toLowerCase()}@${ctx.config.guestEmailDomain}`,
  };
  const returnUrl = ownerUrl(ctx.config, payment.returnPath);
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

function changesAfter(trouble: GatewayTrouble, before: Attempt, now: Date): Partial<Attempt> {
  if (trouble.kind === 'refused' && before.state === 'resting') {
    return { state: 'failed', reason: 'gateway_refused', gatewayText: trouble.message };
  }
  if (trouble.kind !== 'busy' && trouble.kind !== 'unreachable') return { nextCheckAt: now };

  const { state, sentAt, nextCheckAt } = before;
  // An earlier send that got no answer is as unknown as it was.
  if (state === 'sending') return { sentAt, nextCheckAt };
  const busy = trouble.kind === 'busy';
  return {
    state,
    sentAt,
    nextCheckAt,
    reason: busy ? 'gateway_busy' : 'gateway_unavailable',
    retryAt: addMs(now, busy ? trouble.retryAfterMs : GATEWAY_DOWN_RETRY_MS),
  };
}

/** Calls the gateway for a claimed attempt, outside any transaction, and records what came of it. */
export async function sendAttempt(ctx: PaymentContext, claim: Claim): Promise<void> {
  const answer = await callFor(ctx, claim);
  if (answer.kind === 'ok') {
    await followProgress(ctx, claim.attempt, answer.value);
    return;
  }
  const released = await inTransaction(ctx, async (tx) => {
    const payment = await lockPayment(tx.db, claim.payment.id);
    const attempt = await getAttempt(tx.db, claim.attempt.reference);
    const stillOurs = attempt.claimedUntil?.getTime() === claim.attempt.claimedUntil?.getTime();
    if (attempt.state !== 'sending' || !stillOurs) return attempt;
    const changes = changesAfter(answer, claim.before, tx.clock.now());
    return moveAttempt(tx, payment, attempt, { ...changes, claimedUntil: null });
  });
  if (answer.kind === 'duplicate') await checkAttempt(ctx, released, 'urgent');
}
