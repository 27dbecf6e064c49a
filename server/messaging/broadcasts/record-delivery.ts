import { eq } from 'drizzle-orm';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Outcome } from '../core/send-loop.ts';
import { broadcastRecipients, type RecipientRow } from '../core/tables/broadcasts.ts';
import {
  holdBroadcast,
  lockBroadcast,
  moveRecipients,
  updateBroadcast,
} from './broadcast-store.ts';

/** How long a number waits after its first refusal, and after a later one. */
const FIRST_REFUSAL_MS = MINUTE_MS;
const LATER_REFUSAL_MS = 10 * MINUTE_MS;
/** So many numbers turned away in a row, each at its first try, point to the account. */
const MOST_REFUSED_IN_A_ROW = 10;

/** Records the outcome for a recipient who was marked `unconfirmed` before the call. */
export async function recordDelivery(
  tx: LocalContext,
  { id, broadcastId, refusals }: RecipientRow,
  outcome: Outcome,
): Promise<void> {
  const { db } = tx;
  const { status, holds, heldBy, nextTryAt, refusedInARow } = await lockBroadcast(db, broadcastId);
  const now = tx.clock.now();
  const it = { from: 'unconfirmed', which: eq(broadcastRecipients.id, id) } as const;
  const move = (changes: Parameters<typeof moveRecipients>[3]): Promise<void> =>
    moveRecipients(db, broadcastId, it, changes);

  if (outcome.kind === 'sent') {
    const { providerId, checkAt } = outcome;
    await move({ status: 'sent', providerId, checkAt, problem: null });
    if (refusedInARow > 0) await updateBroadcast(db, broadcastId, { refusedInARow: 0 });
    if (holds > 0 && nextTryAt <= now && heldBy !== 'sender')
      await updateBroadcast(db, broadcastId, { holds: 0, heldBy: null, lastProblem: null });
    return;
  }
  const { problem } = outcome;
  const refused = outcome.refusals > refusals;
  if (outcome.kind === 'given_up') {
    await move({ status: 'rejected', sentAt: null, problem });
    return;
  }
  if (outcome.kind === 'unconfirmed') {
    await move({ status: 'unconfirmed', problem });
  } else {
    const retryAt = addMs(now, refusals === 0 ? FIRST_REFUSAL_MS : LATER_REFUSAL_MS);
    await move({
      status: status === 'cancelled' ? status : 'queued',
      sentAt: null,
      ...(refused && { problem, refusals: outcome.refusals, retryAt }),
    });
    // Another process may have found nobody left while this one was being tried.
    if (status === 'sent') await updateBroadcast(db, broadcastId, { status: 'sending' });
  }
  if (refused && refusals > 0) return;
  if (refused) await updateBroadcast(db, broadcastId, { refusedInARow: refusedInARow + 1 });
  if (!refused || refusedInARow + 1 >= MOST_REFUSED_IN_A_ROW)
    await holdBroadcast(tx, broadcastId, 'provider', problem);
}
