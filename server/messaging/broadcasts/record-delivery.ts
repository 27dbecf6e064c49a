import { eq } from 'drizzle-orm';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Delivery } from '#server/providers/senders.ts';
import { FIRST_CHECK_MS } from '../core/sms-reports.ts';
import { broadcastRecipients, type RecipientRow } from '../core/tables/broadcasts.ts';
import {
  holdBroadcast,
  lockBroadcast,
  moveRecipients,
  updateBroadcast,
} from './broadcast-store.ts';

/** How long a number waits after each refusal. One more refusal is its last. */
const REFUSAL_WAITS_MS = [MINUTE_MS, 10 * MINUTE_MS];
/** So many numbers turned away in a row, each at its first try, point to the account. */
const MOST_REFUSED_IN_A_ROW = 10;

/** Records the provider's answer for a recipient who was marked `unconfirmed` before the call. */
export async function recordDelivery(
  tx: LocalContext,
  { id, broadcastId, refusals }: RecipientRow,
  delivery: Delivery,
): Promise<void> {
  const { db } = tx;
  const { status, holds, heldBy, nextTryAt, refusedInARow } = await lockBroadcast(db, broadcastId);
  const now = tx.clock.now();
  const it = { from: 'unconfirmed', which: eq(broadcastRecipients.id, id) } as const;
  const move = (changes: Parameters<typeof moveRecipients>[3]): Promise<void> =>
    moveRecipients(db, broadcastId, it, changes);

  if (delivery.kind === 'sent') {
    const { providerId } = delivery;
    await move({ status: 'sent', providerId, checkAt: addMs(now, FIRST_CHECK_MS), problem: null });
    if (refusedInARow > 0) await updateBroadcast(db, broadcastId, { refusedInARow: 0 });
    if (holds > 0 && nextTryAt <= now && heldBy !== 'sender')
      await updateBroadcast(db, broadcastId, { holds: 0, heldBy: null, lastProblem: null });
    return;
  }
  const problem = delivery.cause;
  const refused = delivery.kind === 'not_sent' && delivery.mayBeRecipient === true;
  const waitMs = REFUSAL_WAITS_MS[refusals];
  if (delivery.kind === 'rejected' || (refused && waitMs === undefined)) {
    await move({ status: 'rejected', sentAt: null, problem });
    return;
  }
  if (delivery.kind === 'unconfirmed') {
    await move({ status: 'unconfirmed', problem });
  } else {
    await move({
      status: status === 'cancelled' ? status : 'queued',
      sentAt: null,
      ...(refused && { problem, refusals: refusals + 1, retryAt: addMs(now, waitMs ?? 0) }),
    });
    // Another process may have found nobody left while this one was being tried.
    if (status === 'sent') await updateBroadcast(db, broadcastId, { status: 'sending' });
  }
  if (refused && refusals > 0) return;
  if (refused) await updateBroadcast(db, broadcastId, { refusedInARow: refusedInARow + 1 });
  if (!refused || refusedInARow + 1 >= MOST_REFUSED_IN_A_ROW)
    await holdBroadcast(tx, broadcastId, 'provider', problem);
}
