export type TransactionStatus = 'abandoned' | 'ongoing' | 'success' | 'failed' | 'reversed';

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
}

export interface Refund {
  id: number;
  transactionId: number;
  amount: number;
  currency: string;
  status: 'pending' | 'processed';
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

export const FAULT_KINDS = [
  'error',
  'error_after',
  'rate_limit',
  'drop_request',
  'drop_reply',
  'hang',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface Fault {
  kind: FaultKind;
  /** Applies to calls whose path holds this. */
  path: string;
  /** How many more calls it hits. Null for all of them. */
  times: number | null;
}

export const SAVED_CARD_MODES = ['pay', 'decline', 'no_funds', 'challenge'] as const;
export const WEBHOOK_MODES = ['deliver', 'repeat', 'lose'] as const;

export interface Controls {
  delayMs: number;
  faults: Fault[];
  webhooks: (typeof WEBHOOK_MODES)[number];
  promptSeconds: number;
  /** What a bank does when a saved card is charged. */
  savedCards: (typeof SAVED_CARD_MODES)[number];
}

export interface Records {
  transactions: Transaction[];
  refunds: Refund[];
  sms: Sms[];
  mail: ReceivedMail[];
}

/** All that the stand-in providers know, and how they are set to misbehave. */
export interface World extends Records {
  controls: Controls;
  /** Every provider call that arrived, as `POST /charge`. The most recent are kept. */
  calls: string[];
  pushes: { device: string; sealed: string }[];
  secretKey: string;
  smsKey: string;
  webhookUrl: string | null;
  /** Where browsers reach the sandbox's pages. */
  pagesUrl: string;
  now(): Date;
}

export function calmControls(): Controls {
  return { delayMs: 0, faults: [], webhooks: 'deliver', promptSeconds: 180, savedCards: 'pay' };
}

/** `055…`, `+23355…` and `23355…` are one phone. */
export function phoneKey(phone: string): string {
  return phone.replace(/\D/gu, '').replace(/^0/u, '233');
}
