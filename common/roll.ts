import { formatDay } from './days.ts';

export const ROLL_STATUSES = ['active', 'inactive', 'transferred', 'deceased'] as const;
export type RollStatus = (typeof ROLL_STATUSES)[number];

export const MAX_GROUPS_EACH = 30;
/** How long a church can take back a transfer that it made. */
export const TAKE_BACK_DAYS = 14;

/** Why two records may be one person. */
export const LIKENESSES = ['name', 'similar_name', 'phone', 'email', 'born_on'] as const;
export type Likeness = (typeof LIKENESSES)[number];

/** `04-03-1990`, or `17-08` for a birthday with no year, which is stored as `--08-17`. */
export function formatBirth(bornOn: string): string {
  return formatDay(bornOn.replace(/^--/u, ''));
}

/** What `formatBirth` writes, with any of the usual separators. Whether the day exists is not checked. */
export function parseBirth(typed: string): string | undefined {
  const [, day, month, year = '-'] =
    /^(\d\d?)[-./ ](\d\d?)(?:\.|[-./ ](\d{4}))?$/u.exec(typed.trim()) ?? [];
  return day && month ? `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}` : undefined;
}

export const STATEMENT_UNITS = ['person', 'household'] as const;
export type StatementUnit = (typeof STATEMENT_UNITS)[number];

export const STATEMENT_DELIVERIES = ['print', 'email'] as const;
export type StatementDelivery = (typeof STATEMENT_DELIVERIES)[number];

/** A run, its files and the links in its mails last this long. */
export const STATEMENTS_KEPT_DAYS = 90;

export function normalizeMemberNumber(typed: string): string {
  return typed.normalize('NFKC').replace(/\s/gu, '').toUpperCase();
}
