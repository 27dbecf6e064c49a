import { titheMonthsOffered } from '#common/giving/tithe-months.ts';
import { formatMonth } from '#common/platform/format-month.ts';

export interface MonthChoice {
  month: string;
  name: string;
}

/** The list spans two years, so the church's own time zone hardly matters, and UTC is used. */
export function thisMonth(): string {
  return new Date().toISOString().slice(0, 7);
}

export function listMonths(language: string): MonthChoice[] {
  return titheMonthsOffered(thisMonth()).map((month) => ({
    month,
    name: formatMonth(month, language, 'short'),
  }));
}
