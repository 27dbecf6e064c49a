export const BOOKS_ERRORS = {} as const;
