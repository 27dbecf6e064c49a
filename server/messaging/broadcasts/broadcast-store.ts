import { and, count, eq, type SQL } from 'drizzle-orm';
import type { RecipientStatus } from '#common/messaging/outreach.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { backOffMs } from '../core/send-loop.ts';
import {
  broadcastRecipients,
  broadcasts,
  type BroadcastRow,
  type RecipientRow,
} from '../core/tables/broadcasts.ts';

const LONGEST_HOLD_MS = 10 * MINUTE_MS;

export async function lockBroadcast(db: Db, id: string): Promise<BroadcastRow> {
  const broadcast = await findRow(db, broadcasts, broadcasts.id, id, 'no key update');
  if (!broadcast) throw new ApiError('not_found');
  return broadcast;
}

export async function updateBroadcast(
  db: Db,
  id: string,
  changes: Partial<BroadcastRow>,
): Promise<void> {
  await db.update(broadcasts).set(changes).where(eq(broadcasts.id, id));
}

/** Waits longer each time. Sends that fail together count as one. */
export async function holdBroadcast(
  tx: LocalContext,
  id: string,
  heldBy: BroadcastRow['heldBy'],
  lastProblem: string | null,
): Promise<void> {
  const { status, holds, nextTryAt } = await lockBroadcast(tx.db, id);
  const now = tx.clock.now();
  if (status === 'cancelled' || nextTryAt > now) return;
  // Each try with an unapproved sender id costs a recipient their message.
  const waitMs = heldBy === 'sender' ? LONGEST_HOLD_MS : backOffMs(holds + 1, LONGEST_HOLD_MS);
  await updateBroadcast(tx.db, id, {
    heldBy,
    lastProblem,
    holds: holds + 1,
    nextTryAt: addMs(now, waitMs),
  });
}

/** Changes the status of some of a broadcast's recipients, and its counts with them. Call in a transaction. */
export async function moveRecipients(
  db: Db,
  id: string,
  { from, which }: { from: RecipientStatus; which?: SQL },
  changes: Partial<RecipientRow> & Pick<RecipientRow, 'status'>,
): Promise<void> {
  const { counts } = await lockBroadcast(db, id);
  const updated = db.$with('updated').as(
    db
      .update(broadcastRecipients)
      .set(changes)
      .where(
        and(eq(broadcastRecipients.broadcastId, id), eq(broadcastRecipients.status, from), which),
      )
      .returning({ id: broadcastRecipients.id }),
  );
  const { moved } = onlyRow(await db.with(updated).select({ moved: count() }).from(updated));
  counts[from] -= moved;
  counts[changes.status] += moved;
  await updateBroadcast(db, id, { counts });
}
