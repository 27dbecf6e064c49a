export const TREE_ERRORS = {} as const;
