import type { Refund, Transaction } from '../world.ts';

/** A refusal in Paystack's envelope. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object;

  constructor(status: number, message: string, code = 'unknown', data?: object) {
    super(message);
    this.status = status;
    this.body = { status: false, message, type: 'validation_error', code, meta: {}, data };
  }
}

export function envelope(message: string, data: unknown, meta?: object): object {
  return { status: true, message, data, meta };
}

export function authorizationCodeOf({ id }: Transaction): string {
  return `AUTH_sandbox${id}`;
}

function authorizationOf(transaction: Transaction): object {
  const { status, wallet, cardNumber } = transaction;
  if (status === 'abandoned' || status === 'ongoing') return {};
  const common = { authorization_code: authorizationCodeOf(transaction), country_code: 'GH' };
  if (cardNumber === undefined) {
    const phone = wallet?.phone ?? '0550000000';
    const shown = { bin: `${phone.slice(0, 3)}XXX`, last4: `X${phone.slice(-3)}`, exp_year: 9999 };
    return { ...common, ...shown, channel: 'mobile_money', reusable: false, signature: null };
  }
  // As at Paystack, even a declined card is called reusable, and its type ends in a space.
  const last4 = cardNumber.slice(-4);
  const brand = cardNumber.startsWith('5') ? 'mastercard' : 'visa';
  const shown = { bin: cardNumber.slice(0, 6), last4, exp_month: '12', exp_year: '2030' };
  const reuse = { reusable: true, signature: `SIG_sandbox${last4}` };
  return { ...common, ...shown, ...reuse, channel: 'card', card_type: `${brand} ` };
}

export function transactionData(transaction: Transaction): Record<string, unknown> {
  const { id, reference, status, amount, currency, fees, channel, paidAt, createdAt } = transaction;
  return {
    id,
    domain: 'test',
    status,
    reference,
    amount,
    requested_amount: transaction.requestedAmount,
    currency,
    fees,
    channel,
    message: status === 'failed' && transaction.wallet ? transaction.gatewayResponse : null,
    gateway_response: transaction.gatewayResponse,
    gateway_response_code: transaction.gatewayResponseCode ?? null,
    paid_at: paidAt,
    created_at: createdAt,
    metadata: transaction.metadata ?? (transaction.wallet ? 0 : ''),
    authorization: authorizationOf(transaction),
    customer: { email: transaction.email },
    subaccount: transaction.subaccount ? { subaccount_code: transaction.subaccount } : {},
  };
}

export function chargeData(transaction: Transaction): object {
  const { reference, status, wallet, gatewayResponse } = transaction;
  if (status === 'failed' || status === 'timeout')
    return { reference, status, message: gatewayResponse };
  if (status !== 'ongoing') return transactionData(transaction);
  return wallet?.step === 'code'
    ? { reference, status: 'send_otp', display_text: 'Enter the code that was sent to your phone' }
    : { reference, status: 'pay_offline', display_text: 'Approve the payment on your phone' };
}

export function refundData(refund: Refund): object {
  const { id, transactionId, amount, currency, status, createdAt } = refund;
  const links = { merchant_note: refund.merchantNote ?? null, dispute: refund.disputeId ?? null };
  return { id, transaction: transactionId, amount, currency, status, createdAt, ...links };
}

export function byId<Row extends { id: number }>(rows: Row[], id: unknown, what: string): Row {
  const row = rows.find((each) => each.id === Number(id));
  if (!row) throw new Refusal(404, `${what} not found`);
  return row;
}

/** Pages are this short whatever is asked for, so that a client that reads only one is found out. */
const PER_PAGE = 3;

/** Long lists get longer pages, or a big payout would use up a minute's calls. */
function pageSize(rows: object[], query: Record<string, string | undefined>): number {
  const asked = Number(query.perPage) || 50;
  // Whoever lists one status reads only the first pages, which must then be as long as Paystack's.
  return query.status ? asked : Math.min(Math.max(PER_PAGE, Math.ceil(rows.length / 10)), asked);
}

/** One page of transactions, newest first. A cursor names the first of its page, so new ones shift nothing. */
export function listedByCursor(
  all: Transaction[],
  query: Record<string, string | undefined>,
): object {
  const perPage = pageSize(all, query);
  const firstId = query.next ? Number(atob(query.next)) : Infinity;
  const rest = all.filter(({ id }) => id <= firstId).toReversed();
  const after = rest[perPage];
  const meta = { next: after ? btoa(String(after.id)) : null, previous: null, perPage };
  return envelope('Transactions retrieved', rest.slice(0, perPage).map(transactionData), meta);
}

/** One page of a list, newest first. */
export function listed(
  message: string,
  rows: object[],
  query: Record<string, string | undefined>,
): object {
  const page = Math.max(Number(query.page) || 1, 1);
  const perPage = pageSize(rows, query);
  const skipped = (page - 1) * perPage;
  const meta = {
    total: rows.length,
    skipped,
    perPage,
    page,
    pageCount: Math.ceil(rows.length / perPage),
  };
  return envelope(message, rows.toReversed().slice(skipped, skipped + perPage), meta);
}

export function isSince(instant: string, from: string | undefined): boolean {
  return from === undefined || Date.parse(instant) >= Date.parse(from);
}
