export const RETURNS_ERRORS = {} as const;
