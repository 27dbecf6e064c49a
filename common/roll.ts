export const ROLL_STATUSES = ['active', 'inactive', 'transferred', 'deceased'] as const;
export type RollStatus = (typeof ROLL_STATUSES)[number];
