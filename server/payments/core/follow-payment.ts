import type { PaymentState } from '#common/payments/api/payments.ts';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import type { WhileIdle } from '#server/platform/http/shed-load.ts';
import type { PaymentTx } from './purpose.ts';

export interface Wait {
  ms: number;
  /** Waits for other progress than this. Without it, waits until the gateway has been asked. */
  seen?: string;
  whileIdle: WhileIdle;
}

/** The wait that a call's `waitForNews` fields ask for. */
export function waitOf(
  { wait_seconds: seconds, seen }: { wait_seconds?: number; seen?: string },
  whileIdle: WhileIdle,
): Wait | undefined {
  return seconds === undefined ? undefined : { ms: seconds * SECOND_MS, seen, whileIdle };
}

export interface Followed {
  state: PaymentState;
  /** Whether the gateway could still have news of it. */
  watched: boolean;
}

/**
 * Reads a payment for a screen that shows it, and has the sweeper ask the gateway. With `wait`, the
 * answer is held back for news. Meanwhile it takes no database connection, and no room from other calls.
 */
export async function followPayment<View extends Followed>(
  ctx: PaymentTx,
  reference: string,
  read: () => Promise<View | undefined>,
  wait?: Wait,
): Promise<View | undefined> {
  const { watches, clock } = ctx;
  const beganMs = performance.now();
  const hold = wait && watches.hold(reference, wait.ms);
  try {
    const view = await read();
    if (!view) return undefined;
    const { state, watched } = view;
    const seen = wait?.seen;
    if (watched) watches.add(state, clock.now(), seen === undefined ? hold?.end : undefined);
    const waits = seen === undefined ? watched : seen === progressOf(state);
    if (!hold || !waits || !(await wait.whileIdle(hold.ended))) return view;
  } finally {
    hold?.end();
  }
  if (wait.seen === undefined) return read();
  // Word of a change may come after the answer that showed it, and is then no news.
  const ms = Math.max(wait.ms - (performance.now() - beganMs), 0);
  return followPayment(ctx, reference, read, { ...wait, ms });
}
