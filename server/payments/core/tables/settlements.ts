import { sql, type SQL } from 'drizzle-orm';
import {
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uuid,
  type PgColumn,
} from 'drizzle-orm/pg-core';
import type {
  SettlementFlag,
  SettlementStatus,
  UnmatchedPayment,
} from '#common/payments/api/church-settlements.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { ancestorColumns, instant, money, requiredRef } from '#server/platform/db/columns.ts';
import { hintLowSelectivity } from '#server/platform/db/selectivity.ts';
import { refunds } from './payments.ts';

/** Only these few can be flagged. */
export function isIrregular(
  table: Record<'status' | 'unmatched' | `${'net' | 'gross' | 'fees' | 'refunds'}Minor`, PgColumn>,
): SQL {
  return hintLowSelectivity(sql`${table.status} <> 'paid' or ${table.unmatched} <> '[]'::jsonb
    or ${table.netMinor} <> ${table.grossMinor} - ${table.feesMinor} - ${table.refundsMinor}`);
}

/** The settlements that held back more than refunds explain. */
export const UNEXPLAINED = hintLowSelectivity(sql`deducted_minor > refunds_minor`);

/** One payout by the gateway. The attempts that it pays out point to it. */
export const settlements = pgTable(
  'settlements',
  {
    id: uuid().primaryKey(),
    gatewaySettlementId: text().notNull().unique('settlements_gateway_settlement_id_unique'),
    churchId: requiredRef(() => churches.id),
    /** The line above the church when it was first seen. */
    ...ancestorColumns(),
    status: text().$type<SettlementStatus>().notNull(),
    day: date().notNull(),
    currency: text().$type<Currency>().notNull(),
    /** By the gateway: what reaches the bank, and what it held back. */
    netMinor: money().notNull(),
    deductedMinor: money().notNull(),
    /** By our own records, of the payments that match. */
    paymentCount: integer('gift_count').notNull(),
    grossMinor: money().notNull(),
    feesMinor: money().notNull(),
    /** The part of what was held back that refunds explain. */
    refundsMinor: money().notNull().default(0),
    unmatched: jsonb().$type<UnmatchedPayment[]>().notNull(),
    unmatchedMinor: money().notNull(),
    /** When it was seen to be paid, and posted. Null again once that is reversed. */
    postedAt: instant(),
    /** When it was seen to have failed after it had been paid. */
    returnedAt: instant(),
    reversalCount: integer().notNull().default(0),
    /** Whether the gateway is still asked about it. */
    watched: boolean().notNull(),
    /** What an admin last found, and the flags that this answers. */
    reviewNote: text(),
    reviewedAt: instant(),
    reviewedFlags: jsonb().$type<SettlementFlag[]>().notNull().default([]),
  },
  (table) => [
    index().on(table.day, table.id),
    index().on(table.netMinor, table.id),
    index().on(table.status),
    index().on(table.churchId, table.day),
    index().on(table.districtId, table.day),
    index().on(table.areaId, table.day),
    index().on(table.hqId, table.day, table.id),
    index('settlements_irregular').on(table.day).where(isIrregular(table)),
    index('settlements_watched')
      .on(table.churchId)
      .where(sql`${table.watched}`),
    index('settlements_unexplained').on(table.churchId).where(UNEXPLAINED),
  ],
);
export type Settlement = typeof settlements.$inferSelect;

/** A refund may be deducted over several settlements. */
export const refundDeductions = pgTable(
  'refund_deductions',
  {
    settlementId: requiredRef(() => settlements.id),
    refundId: requiredRef(() => refunds.id),
    amountMinor: money().notNull(),
  },
  (table) => [primaryKey({ columns: [table.settlementId, table.refundId] })],
);

/** The churches whose payouts are to be fetched. An idle church has no row. */
export const settlementPolls = pgTable('settlement_polls', {
  churchId: uuid()
    .primaryKey()
    .references(() => churches.id),
  dueAt: instant().notNull(),
});
