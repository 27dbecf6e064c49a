export const FREQUENCIES = ['weekly', 'fortnightly', 'monthly', 'quarterly', 'yearly'] as const;
export type Frequency = (typeof FREQUENCIES)[number];

/** `starting` waits for its first gift to be paid. `ended` has passed its end date. */
export const PLAN_STATUSES = ['starting', 'active', 'paused', 'cancelled', 'ended'] as const;
export type PlanStatus = (typeof PLAN_STATUSES)[number];

/** Why a recurring offering stopped without its member asking. */
export const PLAN_PROBLEMS = [
  'declined',
  'card_expired',
  'card_removed',
  'card_not_kept',
  'not_accepted',
  'account_inactive',
  'first_gift_unpaid',
  'paused_by_staff',
  'giver_died',
] as const;
export type PlanProblem = (typeof PLAN_PROBLEMS)[number];

/** Whether something went wrong that the member can mend. */
export function isFault(problem: PlanProblem | undefined): boolean {
  return problem !== undefined && problem !== 'paused_by_staff' && problem !== 'giver_died';
}

export const DEFAULT_TIME = '09:00';
export const MAX_OPEN_PLANS = 20;
/** How far ahead a recurring offering may start. */
export const MAX_START_MONTHS = 24;

export function isClosed(status: PlanStatus): boolean {
  return status === 'cancelled' || status === 'ended';
}
