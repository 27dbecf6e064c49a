import { asc, eq } from 'drizzle-orm';
import type { PaymentState, ShownMethod } from '#common/payments/api/payments.ts';
import { wasPaid } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { sum } from '#common/platform/money/split.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { statement } from '#server/platform/db/statement.ts';
import { isAutomatic, nextStepOf, tookMoney } from './attempt-rules.ts';
import type { Followed } from './follow-payment.ts';
import { flagOf } from './owed-back.ts';
import { isSettled } from './payment-store.ts';
import { attempts, payments, type Attempt, type Payment } from './tables/payments.ts';
import { savedMethods } from './tables/saved-methods.ts';

export interface PaymentView extends Followed {
  method: ShownMethod;
  refundedMinor: number;
}

function stepOf(attempt: Attempt, now: Date, viewerId: string | undefined): Partial<PaymentState> {
  const { state, gatewayText, retryAt, keepFor } = attempt;
  // A page that saves its card is for that account alone, or a stranger's card could be saved to it.
  const checkoutUrl = keepFor === null || keepFor === viewerId ? attempt.checkoutUrl : null;
  const waitMs = retryAt && state === 'resting' ? retryAt.getTime() - now.getTime() : 0;
  const prompting = state === 'prompted' || state === 'code_needed';
  return {
    next_step: nextStepOf(attempt),
    automatic: (state === 'resting' && isAutomatic(attempt, now)) || undefined,
    authorization_url: (state === 'checkout' && checkoutUrl) || undefined,
    prompt_text: (prompting && gatewayText) || undefined,
    retry_after_seconds: waitMs > 0 ? Math.ceil(waitMs / SECOND_MS) : undefined,
  };
}

export function showMethod(
  attempt: Pick<Attempt, 'channel' | 'method' | 'network' | 'phone'>,
  cardLabel: string | null,
): ShownMethod {
  return {
    kind: methodKindOf(attempt),
    network: attempt.network ?? undefined,
    phone_masked: attempt.phone === null ? undefined : maskPhone(attempt.phone),
    card: cardLabel ?? undefined,
  };
}

export function methodKindOf(attempt: Pick<Attempt, 'channel' | 'method'>): ShownMethod['kind'] {
  return attempt.channel === 'mobile_money' ? 'mobile_money' : attempt.method;
}

export function withoutPayer({ kind, network }: ShownMethod): ShownMethod {
  return { kind, network };
}

/** A payment beside one of its attempts, and the label of that attempt's saved card. */
export interface AttemptRow {
  payment: Payment;
  attempt: Attempt;
  label: string | null;
}

const readAttempts = statement(['paymentId'], (db, { paymentId }) =>
  db
    .select({ payment: payments, attempt: attempts, label: savedMethods.label })
    .from(payments)
    .innerJoin(attempts, eq(attempts.paymentId, payments.id))
    .leftJoin(savedMethods, eq(savedMethods.id, attempts.savedCardId))
    .where(eq(payments.id, paymentId))
    .orderBy(asc(attempts.number)),
);

/** How a payment stands and what its payer does next, read in one query so that they agree. */
export async function describePayment(
  ctx: LocalContext,
  paymentId: string,
  viewerId?: string,
): Promise<PaymentView> {
  return viewPayment(ctx, await readAttempts(ctx.db, { paymentId }), viewerId);
}

/** The same, from a row for each attempt, in order. */
export async function viewPayment(
  ctx: LocalContext,
  rows: AttemptRow[],
  viewerId?: string,
): Promise<PaymentView> {
  const { payment, attempt: latest } = onlyRow(rows.slice(-1));
  const all = rows.map((row) => row.attempt);
  const shown = rows.find(({ attempt }) => attempt.state === 'paid') ?? onlyRow(rows.slice(-1));
  const extra = all.filter(({ state }) => state === 'owed_back');
  const flags = await Promise.all(extra.map(({ reference }) => flagOf(ctx.db, reference)));
  const paidBack = flags.filter(
    ({ resolution, currency }) => resolution === 'paid_back' && currency === payment.currency,
  );
  const checkoutOpen = all.some((attempt) => attempt.checkoutUrl !== null && !tookMoney(attempt));
  return {
    state: {
      _id: payment.id,
      reference: payment.reference,
      status: payment.status,
      total_minor: payment.amountMinor,
      currency: payment.currency,
      attempt: payment.attemptNumber,
      reason: payment.reason ?? undefined,
      next_step: null,
      paid_twice:
        (wasPaid(payment.status) && flags.some(({ resolvedAt }) => resolvedAt === null)) ||
        undefined,
      paid_back_minor: sum(paidBack.map(({ amountMinor }) => amountMinor)) || undefined,
      checkout_open: (checkoutOpen && !wasPaid(payment.status)) || undefined,
      ...(!isSettled(payment) && stepOf(latest, ctx.clock.now(), viewerId)),
    },
    method: showMethod(shown.attempt, shown.label),
    refundedMinor: payment.refundedMinor,
    watched: all.some(({ nextCheckAt }) => nextCheckAt !== null),
  };
}
