import { formatDay } from '#common/days.ts';
import type { Stretch } from '#common/periods.ts';

export function formatStretch({ from, to }: Stretch): string {
  return from === to ? formatDay(from) : `${formatDay(from)} – ${formatDay(to)}`;
}
