import { createSignal } from '#src/offline/signal.ts';

/** How many screens and requests someone is waiting for. The progress bar shows while any is. */
export const activity = createSignal(0);

export function withProgressBar<Result>(work: Promise<Result>): Promise<Result> {
  // A lazy screen starts loading during a render, when no other component may be updated.
  const counted = Promise.resolve().then(() => activity.set(activity.get() + 1));
  return work.finally(() => counted.then(() => activity.set(activity.get() - 1)));
}

const SETTLE_MS = 300;

/** Resolves once nothing has been waited for in a moment, or after about `atMostMs`. */
export async function whenIdle(atMostMs = Infinity): Promise<void> {
  const latest = performance.now() + atMostMs;
  do {
    await new Promise((resolve) => {
      setTimeout(resolve, SETTLE_MS);
    });
  } while (activity.get() > 0 && performance.now() < latest);
}
