export const ROLL_ERRORS = {} as const;
