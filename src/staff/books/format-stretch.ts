import { formatDay } from '#common/platform/days.ts';
import type { DateSpan } from '#common/platform/periods.ts';

export function formatStretch({ from, to }: DateSpan): string {
  return from === to ? formatDay(from) : `${formatDay(from)} – ${formatDay(to)}`;
}
