import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';

/** How a figure stands against an earlier one. From nothing, there is no percentage to give. */
export function Change({ now, before }: { now: number; before: number }): ReactElement | null {
  if (before <= 0) return null;
  const percent = Math.round(((now - before) / before) * 100);
  const Icon = percent < 0 ? TrendingDown : TrendingUp;
  return (
    <span
      className={`inline-flex items-center gap-1 font-semibold ${percent < 0 ? 'text-warn' : 'text-accent'}`}
    >
      {percent !== 0 && <Icon className="size-4" />}
      {`${percent > 0 ? '+' : ''}${percent.toLocaleString('en-US')}%`}
    </span>
  );
}
