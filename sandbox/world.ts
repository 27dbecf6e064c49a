import { CALM_MESSAGE_CONTROLS, type MessageControls } from './message-controls.ts';

type TransactionStatus = 'abandoned' | 'ongoing' | 'success' | 'failed' | 'timeout' | 'reversed';

export interface Transaction {
  id: number;
  reference: string;
  email: string;
  /** In subunits, as asked for. */
  requestedAmount: number;
  /** What was really taken. */
  amount: number;
  currency: string;
  fees: number | null;
  status: TransactionStatus;
  channel: 'card' | 'mobile_money';
  gatewayResponse: string;
  gatewayResponseCode?: string;
  metadata?: unknown;
  subaccount: string | null;
  bearer: string;
  transactionCharge: number;
  createdAt: string;
  paidAt: string | null;
  checkout?: { accessCode: string; callbackUrl: string | null; cancelUrl: string | null };
  wallet?: {
    /** In the national form, `055…`. */
    phone: string;
    provider: string;
    step: 'code' | 'prompt' | 'expired' | 'done';
    code?: string;
    stepStartedAt: string;
  };
  cardNumber?: string;
  payoutId?: number;
}

/** A payment from before the sandbox began. It can be refunded, and is in no list or payout. */
export type PastPayment = Pick<
  Transaction,
  'id' | 'reference' | 'amount' | 'currency' | 'channel' | 'subaccount' | 'paidAt'
>;

export interface Refund {
  id: number;
  transactionId: number;
  amount: number;
  currency: string;
  status: (typeof REFUND_STATUSES)[number];
  createdAt: string;
  merchantNote?: string;
  disputeId?: number;
  /** What payouts to the subaccount are still to hold back for it. */
  toDeduct?: number;
}

export const REFUND_STATUSES = ['processed', 'pending', 'failed', 'needs-attention'] as const;
export const PAYOUT_STATUSES = ['success', 'pending', 'processing', 'failed'] as const;
export const REFUND_PAYERS = ['subaccount', 'platform'] as const;

export interface Subaccount {
  id: number;
  code: string;
  businessName: string;
  description: string | null;
  bankCode: string;
  accountNumber: string;
  createdAt: string;
  verified?: boolean;
}

export interface Payout {
  id: number;
  subaccount: string;
  currency: string;
  status: (typeof PAYOUT_STATUSES)[number];
  transactionIds: number[];
  processed: number;
  fees: number;
  /** For each refund, by its id. */
  deductions: { refundId: number; amount: number }[];
  /** Held back with no reason. */
  shortBy: number;
  date: string;
}

export interface Dispute {
  id: number;
  transactionId: number;
  amount: number;
  resolution: 'declined' | 'merchant-accepted' | null;
  archived?: boolean;
  dueAt: string;
  createdAt: string;
}

export interface Sms {
  id: string;
  sender: string;
  /** `233…`, without a plus. */
  recipient: string;
  message: string;
  at: string;
}

export interface ReceivedMail {
  id: string;
  from: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  at: string;
}

/** A USSD session, as the phone sees it. */
export interface Dialogue {
  id: string;
  /** `233…`, without a plus. */
  msisdn: string;
  screen: string;
  open: boolean;
}

export const FAULT_KINDS = [
  'error',
  'error_after',
  'rate_limit',
  'drop_request',
  'drop_reply',
  'hang',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

interface Fault {
  kind: FaultKind;
  /** Applies to calls whose path holds this. */
  path: string;
  /** How many more calls it hits. Null for all of them. */
  times: number | null;
}

export const SAVED_CARD_MODES = [
  'pay',
  'decline',
  'no_funds',
  'expired',
  'bank_error',
  'revoked',
  'challenge',
] as const;
export const CHARGE_MODES = [
  'taken',
  'invalid_key',
  'currency_not_supported',
  'invalid_subaccount',
  'timeout',
] as const;
export const WEBHOOK_MODES = ['deliver', 'repeat', 'lose'] as const;

export interface Controls extends MessageControls {
  delayMs: number;
  faults: Fault[];
  webhooks: (typeof WEBHOOK_MODES)[number];
  promptSeconds: number;
  /** What the gateway does with a charge, whoever pays it. */
  charges: (typeof CHARGE_MODES)[number];
  /** What a bank does when a saved card is charged. */
  savedCards: (typeof SAVED_CARD_MODES)[number];
  /** What becomes of a refund that is asked for through the API. */
  refunds: Refund['status'];
  /** Whose payout a refund comes out of. Paystack does not say, so the sandbox plays both. */
  refundPayer: (typeof REFUND_PAYERS)[number];
  /** Who holds an account, by its number. Any other is a `SANDBOX HOLDER`. */
  holders: Record<string, string>;
  /** How many more accounts test mode will look up, outside its test bank. Null for no limit. */
  lookUpsLeft: number | null;
  /** Whether the list of subaccounts says which are verified. Paystack's own sample does not. */
  listsVerified: boolean;
  /** How many SMS have been paid for, those already sent included. */
  smsCredit: number;
}

export interface Records {
  transactions: Transaction[];
  refunds: Refund[];
  subaccounts: Subaccount[];
  payouts: Payout[];
  disputes: Dispute[];
  sms: Sms[];
  mail: ReceivedMail[];
}

/** All that the stand-in providers know, and how they are set to misbehave. */
export interface World extends Records {
  controls: Controls;
  /** Made from past payments. */
  history: Transaction[];
  /** Every provider call that arrived, as `POST /charge`. The most recent are kept. */
  calls: string[];
  pushes: { device: string; sealed: string; token: string }[];
  secretKey: string;
  smsKey: string;
  webhookUrl: string | null;
  /** Takes each signed webhook in place of the network, for a simulation. */
  carryWebhook?: (body: string, signature: string) => void;
  /** How long the gateway alone takes over its next call, for a benchmark. */
  gatewayDelayMs?: () => number;
  /** The installation's USSD code, and where its callbacks go. */
  ussd: { code: string; url: string } | null;
  /** The most recent are kept. */
  dialogues: Dialogue[];
  /** Where browsers reach the sandbox's pages. */
  pagesUrl: string;
  now(): Date;
}

export function calmControls(): Controls {
  return {
    delayMs: 0,
    faults: [],
    webhooks: 'deliver',
    promptSeconds: 180,
    charges: 'taken',
    savedCards: 'pay',
    refunds: 'processed',
    refundPayer: 'subaccount',
    holders: {},
    lookUpsLeft: null,
    listsVerified: true,
    smsCredit: 10_000_000,
    ...CALM_MESSAGE_CONTROLS,
  };
}

export function recordsOf(world: World): Records {
  const { transactions, refunds, subaccounts, payouts, disputes, sms, mail } = world;
  return { transactions, refunds, subaccounts, payouts, disputes, sms, mail };
}

/** `055…`, `+23355…` and `23355…` are one phone. */
export function phoneKey(phone: string): string {
  return phone.replace(/\D/gu, '').replace(/^0/u, '233');
}
