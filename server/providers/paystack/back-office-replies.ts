import { z } from 'zod';
import type { SettlementStatus } from '#common/payments/api/church-settlements.ts';
import type {
  GatewayDispute,
  GatewayPage,
  GatewayRefund,
  GatewaySettlement,
  GatewaySubaccount,
  SettledPayment,
} from '../gateway.ts';
import { fromSubunits } from './paystack-amounts.ts';
import { identifier, remark, subunits } from './read-replies.ts';

const instantText = z
  .string()
  .transform((text) => new Date(text))
  .pipe(z.date());
const signedSubunits = z.union([
  z.int(),
  z
    .string()
    .regex(/^-?\d+$/u)
    .transform(Number),
]);
/** Paystack names a related record by its id in one reply, and gives all of it in another. */
const related = z
  .union([identifier, z.object({ id: identifier }).transform(({ id }) => id)])
  .nullish()
  .catch(null);

export function dataReply<Value>(row: z.ZodType<Value>): z.ZodType<Value> {
  return z.object({ data: row }).transform(({ data }) => data);
}

/** A row that reads as null is left out. */
export function pageReply<Row>(
  row: z.ZodType<Row | null>,
  page: number,
): z.ZodType<GatewayPage<Row>> {
  return z
    .object({
      data: z.array(row),
      meta: z.object({ pageCount: z.coerce.number() }).nullish().catch(null),
    })
    .transform(({ data, meta }) => ({
      rows: data.filter((each) => each !== null),
      more: data.length > 0 && page < (meta?.pageCount ?? 1),
    }));
}

const REFUND_STATUSES: Record<string, GatewayRefund['status']> = {
  processed: 'processed',
  failed: 'failed',
  'needs-attention': 'needs_attention',
};

export const refundRow = z
  .object({
    id: identifier,
    amount: subunits,
    currency: z.string(),
    status: z.string(),
    merchant_note: remark,
    dispute: related,
    transaction: related,
    createdAt: instantText.nullish().catch(null),
  })
  .transform((row): GatewayRefund & { transactionId?: string | null } => ({
    refundId: row.id,
    amountMinor: fromSubunits(row.amount, row.currency),
    status: REFUND_STATUSES[row.status] ?? 'pending',
    note: row.merchant_note || null,
    disputeId: row.dispute ?? null,
    createdAt: row.createdAt,
    transactionId: row.transaction,
  }));

/** Guards against a filter that was ignored. */
export function refundRowOf(transactionId: string): z.ZodType<GatewayRefund | null> {
  return refundRow.transform((row) =>
    (row.transactionId ?? transactionId) === transactionId ? row : null,
  );
}

function disputeStatusOf(status: string, resolution?: string | null): GatewayDispute['status'] {
  if (status !== 'resolved' && status !== 'archived') return 'open';
  if (!resolution) return 'closed';
  return resolution.includes('accepted') ? 'lost' : 'won';
}

export const disputeRow = z
  .object({
    id: identifier,
    status: z.string(),
    resolution: remark,
    category: remark,
    refund_amount: subunits.nullish(),
    currency: remark,
    dueAt: instantText.nullish().catch(null),
    transaction: z.object({ reference: z.string(), amount: subunits.nullish(), currency: remark }),
  })
  .transform(({ transaction, ...row }): GatewayDispute => {
    return {
      disputeId: row.id,
      reference: transaction.reference,
      status: disputeStatusOf(row.status, row.resolution),
      amountMinor: fromSubunits(
        row.refund_amount || transaction.amount || 0,
        row.currency ?? transaction.currency ?? '',
      ),
      category: row.category ?? null,
      dueAt: row.dueAt ?? null,
    };
  });

const SETTLEMENT_STATES: Record<string, SettlementStatus> = {
  success: 'paid',
  processing: 'processing',
  failed: 'failed',
};

export const settlementRow = z
  .object({
    id: identifier,
    status: z.string(),
    currency: z.string(),
    total_amount: signedSubunits,
    effective_amount: signedSubunits.nullish(),
    settlement_date: instantText.nullish().catch(null),
    createdAt: instantText.nullish().catch(null),
  })
  .transform((row) => {
    const net = row.effective_amount ?? row.total_amount;
    return {
      settlementId: row.id,
      status: SETTLEMENT_STATES[row.status] ?? 'pending',
      currency: row.currency,
      date: row.settlement_date ?? row.createdAt,
      netMinor: fromSubunits(net, row.currency),
      deductedMinor: fromSubunits(Math.max(row.total_amount - net, 0), row.currency),
    };
  })
  .transform(({ date, ...row }): GatewaySettlement | null => (date ? { ...row, date } : null));

export function settledRowIn(currency: string): z.ZodType<SettledPayment> {
  return z
    .object({ reference: z.string(), amount: subunits, fees: subunits.nullish() })
    .transform((row) => ({
      reference: row.reference,
      amountMinor: fromSubunits(row.amount, currency),
      feeMinor: fromSubunits(row.fees ?? 0, currency),
    }));
}

export const holderRow = z
  .object({ account_name: z.string().min(1) })
  .transform((row) => row.account_name);

export const subaccountRow = z
  .object({
    id: identifier,
    subaccount_code: z.string().min(1),
    description: remark,
    is_verified: z
      .union([z.boolean(), z.number().transform(Boolean)])
      .nullish()
      .catch(null),
  })
  .transform((row): GatewaySubaccount => ({
    subaccountId: row.id,
    code: row.subaccount_code,
    verified: row.is_verified ?? null,
    marker: row.description ?? null,
  }));
