export const CASH_ENTRY_KINDS = ['deposit', 'payment', 'cash_in'] as const;
export type CashEntryKind = (typeof CASH_ENTRY_KINDS)[number];
