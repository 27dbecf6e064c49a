export const ACCESS_ERRORS = {} as const;
