import type { Context } from '../../context.ts';
import type { Payment, PurposeName } from './tables.ts';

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
}

export interface Refund {
  source: string;
  amountMinor: number;
}

/** What a payment is for. Each hook runs once, in the transaction that changes the payment. */
export interface Purpose {
  /** For every change of status but to `success` and `refunded`. */
  statusChanged(tx: PaymentTx, payment: Payment): Promise<void>;
  /** A saved card was charged with nobody there, and its bank said no, or wants to hear from them. */
  needsPayer(tx: PaymentTx, payment: Payment, why: 'failed' | 'challenged'): Promise<void>;
  paid(tx: PaymentTx, payment: Payment, proceeds: Proceeds): Promise<void>;
  refunded(tx: PaymentTx, payment: Payment, refund: Refund): Promise<void>;
  /** A refund has reached the gateway, is held up there, or has failed. */
  refundChanged?(tx: PaymentTx, payment: Payment): Promise<void>;
}

export interface PaymentContext extends Context {
  purposes: Record<PurposeName, Purpose>;
}

export type PaymentTx = Omit<PaymentContext, 'providers'>;
