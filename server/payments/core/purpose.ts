import type { Addressee } from '#server/members/core/may-contact.ts';
import type { Context } from '#server/platform/context.ts';
import type { LostPayment } from './recovery/charge-record.ts';
import type { Payment, PurposeName } from './tables/payments.ts';
import type { Reconciliation } from './tables/reconciliations.ts';

/** Money that matched its payment. */
export interface Proceeds {
  /** The ledger source to post it under. */
  source: string;
  paidAt: Date;
  /** More than the payment's amount only where the gateway passed its fee on to the payer. */
  paidMinor: number;
  feeMinor: number;
  method: string;
  /** The wallet that paid, if we prompted it. */
  phone: string | null;
  /** Whether its payer confirmed it by USSD. */
  dialled: boolean;
  /** It was paid before our rows of it were lost, so its payer has probably had their receipt. */
  recovered: boolean;
}

export interface Refund {
  source: string;
  amountMinor: number;
}

export interface PayBack extends Refund {
  /** That of the money that came, which may be none of ours. */
  currency: string;
  /** The wallet that it came from. */
  phone: string | null;
}

/** What a payment is for. Each hook runs once, in the transaction that changes the payment. */
export interface Purpose {
  /** For every change of status but to `success` and `refunded`. */
  statusChanged(tx: PaymentTx, payment: Payment): Promise<void>;
  /** A saved card was charged with nobody there, and its bank said no, or wants to hear from them. */
  needsPayer(tx: PaymentTx, payment: Payment, why: 'failed' | 'challenged'): Promise<void>;
  /** Whose saved card is about to be charged with nobody there. It is not, if they have died. */
  payer?(tx: PaymentTx, payment: Payment): Promise<Addressee>;
  paid(tx: PaymentTx, payment: Payment, proceeds: Proceeds): Promise<void>;
  refunded(tx: PaymentTx, payment: Payment, refund: Refund): Promise<void>;
  /** A refund has reached the gateway, is held up there, or has failed. */
  refundChanged?(tx: PaymentTx, payment: Payment): Promise<void>;
  /** A second or mismatched payment has gone back. */
  paidBack(tx: PaymentTx, payment: Payment, refund: PayBack): Promise<void>;
  /** All that `restore` needs, as JSON. The gateway keeps it, sealed, with each charge. */
  summarize(tx: PaymentTx, payment: Payment): Promise<object>;
  /** Writes lost rows again, unpaid, and calls `reopenPayment`. Does nothing if they are there, or cannot be. */
  restore(tx: PaymentTx, payment: LostPayment, summary: unknown): Promise<void>;
  /** Runs, perhaps more than once, before the work that waited for a recovery goes on. */
  afterRecovery?(ctx: PaymentTx, recovery: Reconciliation): Promise<void>;
}

export interface PaymentContext extends Context {
  purposes: Record<PurposeName, Purpose>;
}

export type PaymentTx = Omit<PaymentContext, 'providers'>;
