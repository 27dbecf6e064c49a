import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import type { Attempt } from '#server/payments/core/tables/payments.ts';

/** How long after a USSD session its payer is taken to be holding the phone still. */
export const DIALLED_PATIENCE_MS = 2 * MINUTE_MS;

/** When we stop trying to send an attempt that was dialled. Null if it is not being tried. */
export function dialledUntil(
  { confirmedByPhone, state, createdAt }: Attempt,
  now: Date,
): Date | null {
  const until = addMs(createdAt, DIALLED_PATIENCE_MS);
  return confirmedByPhone && state === 'resting' && until > now ? until : null;
}
