import type { SettlementStatus } from '#common/payments/api/church-settlements.ts';
import type { DisputeStatus } from '#common/payments/api/refunds.ts';
import type { CardExpiry } from '#common/payments/cards.ts';
import type { Reason } from '#common/payments/status.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import type { Network } from '#common/platform/phone.ts';

/** The gateway limits calls to each of these separately. */
export const GATEWAY_ENDPOINTS = [
  'initialize',
  'charge',
  'charge_card',
  'verify',
  'transactions',
  'check_charge',
  'submit_code',
  'refunds',
  'create_refund',
  'disputes',
  'settlements',
  'subaccounts',
  'resolve_account',
  'banks',
] as const;
export type GatewayEndpoint = (typeof GATEWAY_ENDPOINTS)[number];

/** A gateway call never throws: what matters most is whether it could have had an effect. */
export type GatewayAnswer<Value> = { kind: 'ok'; value: Value } | GatewayFailure;

export type GatewayFailure =
  /** Over the rate limit. It had no effect. */
  | { kind: 'busy'; retryAfterMs: number }
  /** It never got in, and had no effect. With a `refusal`, the gateway turns our account away, whoever pays. */
  | { kind: 'unreachable'; refusal?: string }
  /** No answer that we can read. It may have had its effect. */
  | { kind: 'unknown' }
  /** The gateway already has this reference. */
  | { kind: 'duplicate' }
  | { kind: 'not_found' }
  | {
      kind: 'refused';
      message: string;
      /** It is the saved card that the gateway will not charge. */
      ofCard?: boolean;
      /** Test mode has had all of these that it takes in a day. */
      testLimit?: true;
    };

/** A card that the gateway will charge again, but only together with the same address. */
export interface GatewayCard extends CardExpiry {
  token: string;
  email: string;
  /** The same for the same card, whoever uses it. */
  signature: string;
  brand: string;
  last4: string;
}

/** What the gateway says it took. Amounts are in minor units of its currency. */
export interface GatewayReceipt {
  transactionId: string;
  /** Whatever the gateway reports, which may be none of ours. */
  currency: string;
  requestedMinor: number;
  paidMinor: number;
  feeMinor: number;
  channel: string;
  paidAt: Date | null;
  /** Some or all of it has since been sent back. */
  reversed: boolean;
  card?: GatewayCard;
}

export type Progress =
  | { state: 'checkout'; url: string }
  | { state: 'prompted' | 'code_needed'; text: string | null }
  /** Not finished, with nothing more specific to say. */
  | { state: 'open' }
  /** Paid, says a reply that has no figures. Only `verify` is believed. */
  | { state: 'needs_verifying' }
  | { state: 'paid'; receipt: GatewayReceipt }
  | { state: 'failed'; reason: Reason; text: string | null };

export interface Charge {
  reference: string;
  amountMinor: number;
  currency: Currency;
  email: string;
  subaccountCode: string;
  platformShareMinor: number;
  /** Text that the gateway keeps with the transaction, and gives back. */
  record: string;
}

/** A charge as the gateway knows it, whether or not we do. */
export interface GatewayTransaction {
  reference: string;
  createdAt: Date | null;
  progress: Progress;
  /** That of its charge. Null if it came with none. */
  record: string | null;
}

export interface GatewayRefund {
  refundId: string;
  amountMinor: number;
  status: 'pending' | 'needs_attention' | 'processed' | 'failed';
  /** Our own id, if we asked for it. */
  note: string | null;
  /** Set if a lost dispute caused it. */
  disputeId: string | null;
  createdAt?: Date | null;
}

interface RefundOrder {
  reference: string;
  amountMinor: number;
  currency: string;
  note: string;
}

export interface GatewayDispute {
  disputeId: string;
  reference: string;
  status: DisputeStatus;
  amountMinor: number;
  category: string | null;
  dueAt: Date | null;
}

export interface GatewaySettlement {
  settlementId: string;
  status: SettlementStatus;
  currency: string;
  date: Date;
  /** What reaches the bank. */
  netMinor: number;
  /** Held back from it, for refunds or whatever else. */
  deductedMinor: number;
}

export interface SettledPayment {
  reference: string;
  amountMinor: number;
  feeMinor: number;
}

export interface Destination {
  bankCode: string;
  accountNumber: string;
}

export interface GatewaySubaccount {
  subaccountId: string;
  code: string;
  verified: boolean | null;
  /** Ours, so that one whose reply was lost can be found. */
  marker: string | null;
}

export interface GatewayPage<Row> {
  rows: Row[];
  more: boolean;
}

type Paged<Row> = Promise<GatewayAnswer<GatewayPage<Row>>>;

export interface GatewayBank {
  code: string;
  name: string;
  kind: 'bank' | 'mobile_money';
}

/** A webhook says only what to look at again. */
export type GatewayEvent =
  | { about: 'payment' | 'refund'; reference: string }
  | { about: 'dispute'; disputeId: string }
  | { about: 'nothing_of_ours' };

export interface Gateway {
  /** `sandbox` is a test key at any address but the gateway's own. */
  mode: 'live' | 'test' | 'sandbox';
  openCheckout(charge: Charge, returnUrl: string): Promise<GatewayAnswer<Progress>>;
  promptWallet(charge: Charge, phone: string, network: Network): Promise<GatewayAnswer<Progress>>;
  /** If the bank wants its customer, the answer is a checkout page to send them to. */
  chargeCard(charge: Charge, token: string, returnUrl: string): Promise<GatewayAnswer<Progress>>;
  submitCode(reference: string, code: string): Promise<GatewayAnswer<Progress>>;
  /** Which step a wallet charge is at, for when the reply that said so was lost. */
  checkCharge(reference: string): Promise<GatewayAnswer<Progress>>;
  verify(reference: string): Promise<GatewayAnswer<GatewayTransaction>>;
  /** Paid or not, the newest first. `next` is the `cursor` of the page after this one. */
  listTransactions(
    since: Date,
    cursor: string | null,
    options?: { onlyFailed: boolean },
  ): Promise<GatewayAnswer<{ rows: GatewayTransaction[]; next: string | null }>>;
  listRefunds(transactionId: string, page: number): Paged<GatewayRefund>;
  /** Those of every payment. */
  listRecentRefunds(
    since: Date,
    page: number,
  ): Paged<GatewayRefund & { transactionId?: string | null }>;
  /** The gateway does not notice a repeat. List before sending one again. */
  createRefund(order: RefundOrder): Promise<GatewayAnswer<GatewayRefund>>;
  getDispute(disputeId: string): Promise<GatewayAnswer<GatewayDispute>>;
  listDisputes(since: Date, page: number): Paged<GatewayDispute>;
  listSettlements(subaccountId: string, since: Date, page: number): Paged<GatewaySettlement>;
  listSettledPayments(settlement: GatewaySettlement, page: number): Paged<SettledPayment>;
  /** Gives the name of its holder. */
  resolveAccount(destination: Destination): Promise<GatewayAnswer<string>>;
  /** The gateway does not notice a repeat. List before sending one again. */
  createSubaccount(
    name: string,
    marker: string,
    destination: Destination,
  ): Promise<GatewayAnswer<GatewaySubaccount>>;
  redirectSubaccount(
    code: string,
    name: string,
    destination: Destination,
  ): Promise<GatewayAnswer<GatewaySubaccount>>;
  getSubaccount(code: string): Promise<GatewayAnswer<GatewaySubaccount>>;
  listSubaccounts(since: Date, page: number): Paged<GatewaySubaccount>;
  listBanks(currency: Currency): Promise<GatewayAnswer<GatewayBank[]>>;
  /** Null unless the body carries the gateway's signature. */
  readWebhook(body: Buffer, headers: Record<string, unknown>): GatewayEvent | null;
}
