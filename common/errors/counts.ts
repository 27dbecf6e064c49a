export const COUNTS_ERRORS = {
  not_enough_cash: { status: 422, message: 'That is more than the cash in hand.' },
} as const;
