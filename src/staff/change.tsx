import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';

const MOST_PERCENT = 999;

/** How a figure stands against an earlier one. From nothing, or next to it, a percentage says nothing. */
export function Change({ now, before }: { now: number; before: number }): ReactElement | null {
  const percent = Math.round(((now - before) / before) * 100);
  if (before <= 0 || percent > MOST_PERCENT) return null;
  const Icon = percent < 0 ? TrendingDown : TrendingUp;
  return (
    <span
      className={`inline-flex items-center gap-1 align-bottom font-semibold ${percent < 0 ? 'text-warn' : 'text-accent'}`}
    >
      {percent !== 0 && <Icon className="size-4" />}
      {`${percent > 0 ? '+' : ''}${percent.toLocaleString('en-US')}%`}
    </span>
  );
}
