import { z } from 'zod';
import type { Reason } from '#common/gifts.ts';
import type { GatewayBank, GatewayCard, GatewayEvent, Progress } from '../gateway.ts';
import { fromSubunits } from './paystack-amounts.ts';

// Paystack sends the same field as a number in one reply and as a string in another.
export const subunits = z
  .union([z.number(), z.string().regex(/^\d+$/u).transform(Number)])
  .pipe(z.int().nonnegative());
export const identifier = z.union([z.string(), z.number()]).transform(String);
export const remark = z.string().nullish().catch(null);

const PAID_STATUSES = ['success', 'reversed', 'reversal-pending'];

function failure(...remarks: (string | null | undefined)[]): Progress {
  const text = remarks.filter(Boolean).join('. ');
  let reason: Reason = 'declined';
  if (/insufficient|low.balance|not enough/iu.test(text)) reason = 'insufficient_funds';
  else if (/timed?.?out|expired|not completed|in time/iu.test(text)) reason = 'timed_out';
  else if (/\b(?:otp|voucher|token)\b/iu.test(text)) reason = 'wrong_code';
  return { state: 'failed', reason, text: text || null };
}

export const checkoutReply = z
  .object({ data: z.object({ authorization_url: z.url({ protocol: /^https?$/u }) }) })
  .transform(({ data }): Progress => ({ state: 'checkout', url: data.authorization_url }));

export const chargeReply = z
  .object({
    data: z.object({
      status: z.string(),
      display_text: remark,
      message: remark,
      gateway_response: remark,
    }),
  })
  .transform(({ data }): Progress => {
    const text = data.display_text ?? null;
    if (data.status === 'pay_offline') return { state: 'prompted', text };
    if (data.status === 'send_otp') return { state: 'code_needed', text };
    if (data.status === 'failed') return failure(data.message, data.gateway_response);
    return { state: PAID_STATUSES.includes(data.status) ? 'needs_verifying' : 'open' };
  });

// A bank's challenge has a page and no status.
export const cardChargeReply = z.union([checkoutReply, chargeReply]);

const reusableCard = z.object({
  reusable: z.literal(true),
  channel: z.literal('card'),
  authorization_code: z.string().min(1),
  signature: remark,
  last4: z.string().regex(/^\d{4}$/u),
  exp_month: z.coerce.number().int().min(1).max(12),
  exp_year: z.coerce.number().int().min(2000).max(9999),
  brand: remark,
  card_type: remark,
});

function cardOf(card: z.output<typeof reusableCard>, email: string): GatewayCard {
  const { authorization_code: token, last4, exp_month: expMonth, exp_year: expYear } = card;
  const brand = (card.brand ?? card.card_type ?? '').trim();
  return { token, email, signature: card.signature ?? token, brand, last4, expMonth, expYear };
}

const paidTransaction = z
  .object({
    status: z.enum(PAID_STATUSES),
    id: identifier,
    currency: z.string(),
    amount: subunits,
    requested_amount: subunits.nullish(),
    fees: subunits.nullish(),
    channel: remark,
    paid_at: z.iso.datetime({ offset: true }).nullish().catch(null),
    authorization: reusableCard.nullable().catch(null),
    customer: z.object({ email: z.string() }).nullable().catch(null),
  })
  .transform((data): Progress => ({
    state: 'paid',
    receipt: {
      transactionId: data.id,
      currency: data.currency,
      requestedMinor: fromSubunits(data.requested_amount ?? data.amount, data.currency),
      paidMinor: fromSubunits(data.amount, data.currency),
      feeMinor: fromSubunits(data.fees ?? 0, data.currency),
      channel: data.channel ?? 'unknown',
      paidAt: data.paid_at ? new Date(data.paid_at) : null,
      reversed: data.status !== 'success',
      ...(data.authorization &&
        data.customer && { card: cardOf(data.authorization, data.customer.email) }),
    },
  }));

// `abandoned` is also the state of a checkout that has only just opened, and new statuses appear,
// so everything but `failed` stays open.
const unpaidTransaction = z
  .object({
    status: z.string().refine((status) => !PAID_STATUSES.includes(status)),
    message: remark,
    gateway_response: remark,
  })
  .transform((data): Progress =>
    data.status === 'failed' ? failure(data.message, data.gateway_response) : { state: 'open' },
  );

export const verifyReply = z
  .object({ data: z.union([paidTransaction, unpaidTransaction]) })
  .transform(({ data }) => data);

export const banksReply = z
  .object({
    data: z.array(
      z.object({
        code: identifier,
        name: z.string(),
        type: remark,
        active: z.unknown().optional(),
        is_deleted: z.unknown().optional(),
      }),
    ),
    meta: z.object({ next: remark }).nullish().catch(null),
  })
  .transform(({ data, meta }) => ({
    next: meta?.next ?? null,
    banks: data
      .filter((bank) => Boolean(bank.active ?? true) && !bank.is_deleted)
      .map(({ code, name, type }): GatewayBank => ({
        code,
        name,
        kind: type === 'mobile_money' ? 'mobile_money' : 'bank',
      })),
  }));

export const errorReply = z.object({ status: z.literal(false), message: z.string(), code: remark });

const reference = z.string().regex(/^[\w.=-]{1,200}$/u);

export const webhookEvent = z
  .union([
    z
      .object({ event: z.literal('charge.success'), data: z.object({ reference }) })
      .transform(({ data }): GatewayEvent => ({ about: 'payment', reference: data.reference })),
    z
      .object({
        event: z.string().startsWith('refund.'),
        data: z.object({ transaction_reference: reference }),
      })
      .transform(({ data }): GatewayEvent => ({
        about: 'refund',
        reference: data.transaction_reference,
      })),
    z
      .object({
        event: z.string().startsWith('charge.dispute.'),
        data: z.object({ id: identifier }),
      })
      .transform(({ data }): GatewayEvent => ({ about: 'dispute', disputeId: data.id })),
  ])
  .catch({ about: 'nothing_of_ours' });
