export const GIFT_STATUSES = [
  'awaiting_giver',
  'pending',
  'success',
  'failed',
  'cancelled',
  'refunded',
] as const;
export type GiftStatus = (typeof GIFT_STATUSES)[number];

/** What the giver, or their device, does next. */
export const NEXT_STEPS = [
  'start_payment',
  'wait',
  'approve_prompt',
  'enter_code',
  'open_checkout',
  'try_again',
] as const;
export type NextStep = (typeof NEXT_STEPS)[number];

/** Why a gift is resting, failed or was cancelled. */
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

/** Ways of giving that pass no gateway. `paper` is a total copied from an assembly's own book. */
export const DIRECT_METHODS = ['cash', 'cheque', 'wallet_transfer', 'paper'] as const;
export type DirectMethod = (typeof DIRECT_METHODS)[number];

export function isDirect(method: string): method is DirectMethod {
  return DIRECT_METHODS.some((each) => each === method);
}

/** How a gift that passes the gateway reached us: over the internet, or by dialling. */
export const GIFT_CHANNELS = ['app', 'ussd'] as const;
export type GiftChannel = (typeof GIFT_CHANNELS)[number];

export const MAX_LINES = 10;
export const MAX_ATTEMPTS = 50;
export const MAX_NOTE_LENGTH = 280;
export const MAX_NAME_LENGTH = 100;
export const MAX_MEMBER_NUMBER_LENGTH = 30;

/** Whether the money arrived. Nothing that a giver does can change such a gift. */
export function wasPaid(status: GiftStatus): boolean {
  return status === 'success' || status === 'refunded';
}

/** What a list can be narrowed to. `refunded` takes a gift of which any part went back. */
export const STATUS_FILTERS = [...GIFT_STATUSES, 'partly_refunded'] as const;

/** Such a gift's status is still `success`. */
export function isPartlyRefunded(gift: { status: GiftStatus; refunded_minor: number }): boolean {
  return gift.status === 'success' && gift.refunded_minor > 0;
}
