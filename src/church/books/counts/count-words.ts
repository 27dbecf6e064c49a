import type { TFunction } from 'i18next';
import { formatDay } from '#common/platform/days.ts';

export function countTitle(t: TFunction, day: string | undefined): string {
  return day === undefined
    ? t('counts.cash.kind.count')
    : t('counts.title', { date: formatDay(day) });
}
