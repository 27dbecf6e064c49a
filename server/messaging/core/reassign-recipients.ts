import { and, eq, inArray } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { broadcastRecipients, smsOptOuts } from './tables/broadcasts.ts';

/** Hands a person's opt-outs, and the bulk messages that they were sent, to another. */
export async function reassignRecipient(db: Db, fromId: string, toId: string): Promise<void> {
  for (const table of [smsOptOuts, broadcastRecipients])
    await db.update(table).set({ personId: toId }).where(eq(table.personId, fromId));
}

export async function reassignOptOuts(
  db: Db,
  fromId: string,
  toId: string,
  phones: string[],
): Promise<void> {
  await db
    .update(smsOptOuts)
    .set({ personId: toId })
    .where(and(eq(smsOptOuts.personId, fromId), inArray(smsOptOuts.phone, phones)));
}
