import { sql } from 'drizzle-orm';
import {
  boolean,
  check,
  index,
  pgTable,
  smallint,
  text,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { FlagKind } from '#common/payments/api/admin-flags.ts';
import type {
  RefundFailure,
  Resolution,
  DisputeStatus,
  ShownRefund,
} from '#common/payments/api/refunds.ts';
import type { Reason, PaymentStatus } from '#common/payments/status.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import type { Network } from '#common/platform/phone.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ancestorColumns, instant, money, requiredRef } from '#server/platform/db/columns.ts';
import type { GatewayRefund } from '#server/providers/gateway.ts';
import { savedMethods } from './saved-methods.ts';

/** An amount to collect once, for a purpose that this module does not know. */
export const payments = pgTable(
  'payments',
  {
    /** Also the id of whatever it pays for. */
    id: uuid().primaryKey(),
    purpose: text().notNull(),
    reference: text().notNull().unique(),
    churchId: requiredRef(() => churches.id),
    personId: requiredRef(() => people.id),
    amountMinor: money().notNull(),
    platformShareMinor: money().notNull(),
    refundedMinor: money().notNull().default(0),
    currency: text().$type<Currency>().notNull(),
    payerEmail: text(),
    /** Where the checkout page sends the payer back to. */
    returnPath: text().notNull(),
    status: text().$type<PaymentStatus>().notNull(),
    reason: text().$type<Reason>(),
    attemptNumber: smallint().notNull(),
    /** When it is cancelled if it is still waiting for its payer. */
    lapsesAt: instant().notNull(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index('payments_resting')
      .on(table.lapsesAt)
      .where(sql`${table.status} = 'awaiting_giver'`),
    check('payments_amount', sql`${table.amountMinor} > 0`),
  ],
);
export type Payment = typeof payments.$inferSelect;

export type AttemptState =
  /** The gateway does not have it. */
  | 'resting'
  /** It is on its way, or went with no answer: the gateway may have it. */
  | 'sending'
  /** The gateway has it, and has not said what happens next. */
  | 'processing'
  | 'prompted'
  | 'code_needed'
  | 'checkout'
  | 'failed'
  | 'paid'
  /** Money came that does not match, or came second. */
  | 'owed_back';

export const attempts = pgTable(
  'attempts',
  {
    /** The gateway's reference: the payment's, a hyphen and the number. */
    reference: text().primaryKey(),
    paymentId: requiredRef(() => payments.id),
    number: smallint().notNull(),
    method: text().$type<'mobile_money' | 'card'>().notNull(),
    phone: text(),
    network: text().$type<Network>(),
    /** The saved card that is charged; or, once it is paid, the card that was saved from it. */
    savedCardId: uuid().references(() => savedMethods.id),
    /** The account that asked for its card or wallet to be kept if it pays. */
    keepFor: uuid(),
    /** Whether the signed-in payer chose its method, and not someone who only holds the link. */
    byOwner: boolean().notNull().default(false),
    /** Until then, its saved card may be charged with nobody there. */
    unattendedUntil: instant(),
    /** Its payer confirmed it on the very phone whose wallet it charges, and has no screen of ours. */
    confirmedByPhone: boolean('dialled').notNull().default(false),
    /** Whether its payer was there when it was sent. */
    attended: boolean().notNull().default(true),
    addressKey: text().notNull(),
    state: text().$type<AttemptState>().notNull(),
    reason: text().$type<Reason>(),
    /** The gateway's own words: an instruction, or why it failed. */
    gatewayText: text(),
    checkoutUrl: text(),
    codeTries: smallint().notNull().default(0),
    subaccountCode: text(),
    createdAt: instant().notNull(),
    /** When it last left for the gateway. Null if it surely never arrived there. */
    sentAt: instant(),
    /** Until then one request is sending it, and no other may. */
    claimedUntil: instant(),
    /** A busy gateway has no room for it before then. */
    retryAt: instant(),
    checkedAt: instant(),
    /** Null once it is no longer watched. */
    nextCheckAt: instant(),
    transactionId: text(),
    channel: text(),
    paidAt: instant(),
    paidCurrency: text(),
    requestedMinor: money(),
    paidMinor: money(),
    feeMinor: money(),
    /** The settlement that holds its money, paid out or not. */
    settlementId: uuid(),
    /** It took money, and has yet to be compared with the gateway's list. */
    uncompared: boolean().notNull().default(false),
  },
  (table) => [
    unique('attempts_number_unique').on(table.paymentId, table.number),
    uniqueIndex('attempts_one_paid')
      .on(table.paymentId)
      .where(sql`${table.state} = 'paid'`),
    index('attempts_watched')
      .on(table.nextCheckAt)
      .where(sql`${table.nextCheckAt} is not null`),
    index('attempts_unattended')
      .on(table.unattendedUntil)
      .where(sql`${table.state} = 'resting' and ${table.unattendedUntil} is not null`),
    index('attempts_dialled')
      .on(table.createdAt)
      .where(sql`${table.state} = 'resting' and ${table.confirmedByPhone}`),
    index('attempts_unsettled')
      .on(table.paidAt)
      .where(sql`${table.paidAt} is not null and ${table.settlementId} is null`),
    index('attempts_settled')
      .on(table.settlementId)
      .where(sql`${table.settlementId} is not null`),
    index('attempts_uncompared')
      .on(table.paidAt)
      .where(sql`${table.uncompared}`),
    index('attempts_by_transaction')
      .on(table.transactionId)
      .where(sql`${table.transactionId} is not null`),
    index().on(table.phone, table.sentAt),
    index().on(table.addressKey, table.state, table.sentAt),
  ],
);
export type Attempt = typeof attempts.$inferSelect;

/** Every refund that has not failed holds its amount, so that nothing is paid back twice. */
export const refunds = pgTable(
  'refunds',
  {
    /** The caller's `refund_id`, if staff asked for it. */
    id: uuid().primaryKey(),
    paymentId: requiredRef(() => payments.id),
    attemptReference: text()
      .notNull()
      .references(() => attempts.reference),
    /** The one part of what the payment is for that it is taken from. Null takes it from all. */
    partId: uuid(),
    /** Null until the gateway is known to have it. */
    gatewayRefundId: text().unique('refunds_gateway_refund_id_unique'),
    gatewayDisputeId: text().unique('refunds_gateway_dispute_id_unique'),
    amountMinor: money().notNull(),
    /** How much of it settlements have deducted. */
    deductedMinor: money().notNull().default(0),
    status: text().$type<GatewayRefund['status']>().notNull(),
    origin: text().$type<ShownRefund['origin']>().notNull(),
    reason: text(),
    requestedBy: uuid().references(() => people.id),
    failure: text().$type<RefundFailure>(),
    gatewayText: text(),
    /** When it last left for the gateway. Null if it surely never arrived there. */
    sentAt: instant(),
    /** Null once it has ended. */
    nextCheckAt: instant(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.paymentId),
    index('refunds_followed')
      .on(table.nextCheckAt)
      .where(sql`${table.nextCheckAt} is not null`),
    check(
      'refunds_amounts',
      sql`${table.amountMinor} > 0 and ${table.deductedMinor} between 0 and ${table.amountMinor}`,
    ),
  ],
);
export type RefundRow = typeof refunds.$inferSelect;

export const disputes = pgTable(
  'disputes',
  {
    id: uuid().primaryKey(),
    gatewayDisputeId: text().notNull().unique('disputes_gateway_dispute_id_unique'),
    paymentId: requiredRef(() => payments.id),
    /** The place of its payment. */
    churchId: requiredRef(() => churches.id),
    ...ancestorColumns(),
    status: text().$type<DisputeStatus>().notNull(),
    amountMinor: money().notNull(),
    category: text(),
    dueAt: instant(),
    openedAt: instant().notNull(),
    resolvedAt: instant(),
    nextCheckAt: instant(),
  },
  (table) => [index().on(table.paymentId), index().on(table.churchId), index().on(table.status)],
);

/** Money that staff must look at. */
export const paymentFlags = pgTable(
  'payment_flags',
  {
    id: uuid().notNull().unique(),
    /** The gateway's reference, which may be none of ours. */
    reference: text().primaryKey(),
    kind: text().$type<FlagKind>().notNull(),
    paymentId: uuid().references(() => payments.id),
    amountMinor: money().notNull(),
    currency: text().notNull(),
    createdAt: instant().notNull(),
    resolvedAt: instant(),
    resolution: text().$type<Resolution>(),
    /** How it was settled, if not through the gateway. */
    note: text(),
    /** Who settled it, or last asked for it to be paid back. */
    resolvedBy: uuid().references(() => people.id),
  },
  (table) => [
    index('payment_flags_open')
      .on(table.createdAt)
      .where(sql`${table.resolvedAt} is null`),
  ],
);

export type PaymentFlag = typeof paymentFlags.$inferSelect;
