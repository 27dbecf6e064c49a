import { z } from 'zod';
import { parseJson } from '../fetch-json.ts';
import type {
  GatewayBank,
  GatewayCard,
  GatewayEvent,
  GatewayTransaction,
  Progress,
} from '../gateway.ts';
import { fromSubunits } from './paystack-amounts.ts';
import { readFailure } from './read-failure.ts';

// Paystack sends the same field as a number in one reply and as a string in another.
export const subunits = z
  .union([z.number(), z.string().regex(/^\d+$/u).transform(Number)])
  .pipe(z.int().nonnegative());
export const identifier = z.union([z.string(), z.number()]).transform(String);
export const remark = z.string().nullish().catch(null);

const isoInstant = z.iso.datetime({ offset: true }).nullish().catch(null);

const PAID_STATUSES = ['success', 'reversed', 'reversal-pending'];

const failureWords = { message: remark, gateway_response: remark, gateway_response_code: remark };

export const checkoutReply = z
  .object({ data: z.object({ authorization_url: z.url({ protocol: /^https?$/u }) }) })
  .transform(({ data }): Progress => ({ state: 'checkout', url: data.authorization_url }));

export const chargeReply = z
  .object({
    data: z.object({
      status: z.string(),
      display_text: remark,
      ...failureWords,
    }),
  })
  .transform(({ data }): Progress => {
    const text = data.display_text ?? null;
    if (data.status === 'pay_offline') return { state: 'prompted', text };
    if (data.status === 'send_otp') return { state: 'code_needed', text };
    if (PAID_STATUSES.includes(data.status)) return { state: 'needs_verifying' };
    return readFailure(data) ?? { state: 'open' };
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
    paid_at: isoInstant,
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
// so everything that has not failed stays open.
const unpaidTransaction = z
  .object({
    status: z.string().refine((status) => !PAID_STATUSES.includes(status)),
    ...failureWords,
  })
  .transform((data): Progress => readFailure(data) ?? { state: 'open' });

/** Metadata comes back as an object, as the JSON text that was sent, or as some blank. */
const recordInMetadata = z
  .preprocess(
    (metadata) => (typeof metadata === 'string' ? parseJson(metadata) : metadata),
    z.object({ offertory: z.string() }).transform(({ offertory }) => offertory),
  )
  .nullable()
  .catch(null);

function transactionWith(
  progress: z.ZodType<Progress>,
): z.ZodType<Omit<GatewayTransaction, 'reference'>> {
  const facts = z
    .object({ created_at: isoInstant, metadata: recordInMetadata })
    .transform(({ created_at: at, metadata: record }) => ({
      createdAt: at ? new Date(at) : null,
      record,
    }));
  return z.intersection(
    facts,
    progress.transform((read) => ({ progress: read })),
  );
}

export const verifyReply = z
  .object({ data: transactionWith(z.union([paidTransaction, unpaidTransaction])) })
  .transform(({ data }) => data);

const paidWithoutFees = z
  .object({ status: z.enum(PAID_STATUSES), fees: z.null().optional() })
  .transform((): Progress => ({ state: 'needs_verifying' }));

/** Paystack documents this list's pages both by cursor and by number. `next` is the query for the one after. */
export const transactionsReply = z
  .object({
    data: z.array(
      z.intersection(
        z.object({ reference: z.string() }),
        transactionWith(z.union([paidWithoutFees, paidTransaction, unpaidTransaction])),
      ),
    ),
    meta: z.union([
      z
        .object({ page: z.coerce.number(), pageCount: z.coerce.number() })
        .transform(({ page, pageCount }) => (page < pageCount ? `page=${page + 1}` : null)),
      z
        .object({ next: z.string().nullable() })
        .transform(({ next }) => next && `next=${encodeURIComponent(next)}`),
    ]),
  })
  .transform(({ data: rows, meta: next }) => ({ rows, next: rows.length > 0 ? next : null }));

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
