import { sql } from 'drizzle-orm';
import { shareOf } from '#common/platform/money/fees.ts';
import type { Clock } from '#server/platform/context.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import type { Charge, Gateway, GatewayAnswer, Progress } from '#server/providers/gateway.ts';

export const FEE_BASIS_POINTS = 195;
/** Paystack's first test card, under a token that the sandbox honours. */
const CARD = {
  token: 'AUTH_demo',
  signature: 'SIG_sandbox4081',
  brand: 'visa',
  last4: '4081',
  expMonth: 12,
};

/**
 * Plays the gateway for the demo's history, in memory, so that seeding calls no real one.
 * Each charge ends at once: paid, unless `declines` says otherwise.
 */
export function pastGateway(clock: Clock, declines: () => boolean): Gateway {
  const outcomes = new Map<string, Progress>();
  const unused = (): Promise<{ kind: 'unreachable' }> => Promise.resolve({ kind: 'unreachable' });
  const charge =
    (channel: string) =>
    (asked: Charge): Promise<GatewayAnswer<Progress>> => {
      if (declines()) {
        return Promise.resolve({
          kind: 'ok',
          value: { state: 'failed', reason: 'insufficient_funds', text: null },
        });
      }
      const { reference, amountMinor, currency } = asked;
      outcomes.set(reference, {
        state: 'paid',
        receipt: {
          // No gateway has a negative id, so none can take it for one of its own.
          transactionId: String(-(outcomes.size + 1)),
          currency,
          requestedMinor: amountMinor,
          paidMinor: amountMinor,
          feeMinor: shareOf(amountMinor, FEE_BASIS_POINTS),
          channel,
          paidAt: clock.now(),
          reversed: false,
          ...(channel === 'card' && {
            card: { ...CARD, email: asked.email, expYear: clock.now().getUTCFullYear() + 4 },
          }),
        },
      });
      return Promise.resolve({ kind: 'ok', value: { state: 'needs_verifying' } });
    };
  return {
    mode: 'sandbox',
    openCheckout: charge('card'),
    chargeCard: charge('card'),
    promptWallet: charge('mobile_money'),
    verify(reference) {
      const progress = outcomes.get(reference);
      return Promise.resolve(
        progress
          ? { kind: 'ok', value: { reference, progress, createdAt: null, record: null } }
          : { kind: 'not_found' },
      );
    },
    listTransactions: unused,
    submitCode: unused,
    checkCharge: unused,
    listRefunds: () => Promise.resolve({ kind: 'ok', value: { rows: [], more: false } }),
    listRecentRefunds: unused,
    getDispute: unused,
    listDisputes: unused,
    listSettlements: unused,
    listSettledPayments: unused,
    createSubaccount: unused,
    redirectSubaccount: unused,
    getSubaccount: unused,
    listSubaccounts: unused,
    createRefund: ({ amountMinor, note }) =>
      Promise.resolve({
        kind: 'ok',
        value: {
          refundId: `demo-${note}`,
          amountMinor,
          status: 'processed',
          note,
          disputeId: null,
        },
      }),
    resolveAccount: unused,
    listBanks: unused,
    readWebhook: () => null,
  };
}

type PastPayment = {
  id: number;
  reference: string;
  amount: number;
  currency: string;
  channel: 'card' | 'mobile_money';
  subaccount: string | null;
  paidAt: string;
};

/** What `pastGateway` took, as a gateway would have it. It is all in cedis, so amounts are subunits. */
export function readPastPayments(db: Db): Promise<PastPayment[]> {
  return queryRows<PastPayment>(
    db,
    sql`select transaction_id::bigint as id, reference, paid_minor as amount, paid_currency as currency,
        channel, subaccount_code as subaccount, to_json(paid_at) as "paidAt"
      from attempts where transaction_id like '-%'`,
  );
}
