import type { SQLWrapper } from 'drizzle-orm';
import type { Account } from '#server/books/core/ledger-accounts.ts';
import type { Addressee } from '#server/members/core/may-contact.ts';
import type { Context } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import type { LostPayment } from './recovery/charge-record.ts';
import type { Attempt, Payment } from './tables/payments.ts';
import type { Reconciliation } from './tables/reconciliations.ts';
import type { Watches } from './watches.ts';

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
  confirmedByPhone: boolean;
  /** It was paid before our rows of it were lost, so its payer has probably had their receipt. */
  recovered: boolean;
}

export interface Refund {
  source: string;
  amountMinor: number;
  /** The one part of what the payment is for that it was asked of. */
  partId: string | null;
}

export interface PayBack extends Refund {
  /** That of the money that came, which may be none of ours. */
  currency: string;
  /** The wallet that it came from. */
  phone: string | null;
}

/** What a settlement lists a payment's money under, where the ledger gives it no offering type. */
export interface Heading {
  _id: string;
  name: string;
  /** The ledger account that holds that money. */
  account: Account;
}

/** What a payment is for. A hook that is told of a change runs once, in the transaction that makes it. */
export interface Purpose {
  /** Where a payment is dealt with. If its church's staff have no page, its refunds are not theirs. */
  pagesOf(payment: Payment): { church?: string; admin: string };
  /** By payment, for those that are its own, in the order in which to list them. */
  headingsOf?(db: Db, paymentIds: SQLWrapper): Promise<Map<string, Heading>>;
  /** For every change of status but to `success` and `refunded`. */
  statusChanged(tx: PaymentTx, payment: Payment): Promise<void>;
  /** A saved card was charged with nobody there, and its bank said no, or wants to hear from them. */
  needsPayer(tx: PaymentTx, payment: Payment, why: 'failed' | 'challenged'): Promise<void>;
  /** Whose saved card is about to be charged with nobody there. It is not, if they have died. */
  payer?(tx: PaymentTx, payment: Payment): Promise<Addressee>;
  /** Begins the lookups that `paid` will make, so that they share a statement. The attempt may be another purpose's. */
  readsWhenPaid?(tx: PaymentTx, attempt: Attempt): Promise<unknown>[];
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
  /** By the name that a payment stores. */
  purposes: Record<string, Purpose>;
  watches: Watches;
}

export type PaymentTx = Omit<PaymentContext, 'providers'>;

export function purposeFor(
  { purposes }: PaymentTx,
  { purpose }: Pick<Payment, 'purpose'>,
): Purpose {
  const found = purposes[purpose];
  if (!found) throw new Error(`No purpose is registered as ${purpose}`);
  return found;
}
