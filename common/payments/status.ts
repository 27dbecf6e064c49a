export const PAYMENT_STATUSES = [
  'awaiting_giver',
  'pending',
  'success',
  'failed',
  'cancelled',
  'refunded',
] as const;
export type PaymentStatus = (typeof PAYMENT_STATUSES)[number];

/** What the payer, or their device, does next. */
export const NEXT_STEPS = [
  'start_payment',
  'wait',
  'approve_prompt',
  'enter_code',
  'open_checkout',
  'try_again',
] as const;
export type NextStep = (typeof NEXT_STEPS)[number];

/** Why a payment is resting, failed or was cancelled. */
export const REASONS = [
  'gateway_busy',
  'gateway_unavailable',
  'declined',
  'insufficient_funds',
  'card_expired',
  'bank_unavailable',
  'wrong_code',
  'timed_out',
  'checkout_lost',
  'checkout_abandoned',
  'gateway_refused',
  'card_unusable',
  'amount_mismatch',
  'cancelled_by_giver',
  'lapsed',
] as const;
export type Reason = (typeof REASONS)[number];

export const MAX_ATTEMPTS = 50;

/** Whether the money arrived. Nothing that a payer does can change such a payment. */
export function wasPaid(status: PaymentStatus): boolean {
  return status === 'success' || status === 'refunded';
}

/** Changes whenever a payer has something new to see or do. `give/verify` takes it as `seen`. */
export function progressOf(state: {
  attempt: number;
  status: PaymentStatus;
  next_step: NextStep | null;
}): string {
  return `${state.attempt}:${state.status}:${state.next_step}`;
}
