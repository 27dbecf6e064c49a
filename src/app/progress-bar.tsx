import type { ReactElement } from 'react';
import { activity } from '#src/lib/activity.ts';
import { useSignal } from '#src/lib/use-signal.ts';

/** Decoration only: each screen says for itself that it is loading. */
export function ProgressBar(): ReactElement | null {
  if (useSignal(activity) === 0) return null;
  return (
    <div
      aria-hidden
      data-testid="progress"
      className="fixed inset-x-0 top-0 z-50 h-0.75 overflow-hidden"
    >
      <div className="h-full w-2/5 animate-progress bg-accent" />
    </div>
  );
}
