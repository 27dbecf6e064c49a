export const OUTREACH_ERRORS = {} as const;
