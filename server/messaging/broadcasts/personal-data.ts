import { and, asc, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { broadcastRecipients, broadcasts, smsOptOuts } from '../core/tables/broadcasts.ts';
import { moveRecipients } from './broadcast-store.ts';
import { holderOf, readOptOut } from './opt-outs.ts';

/** What bulk messages hold on a person, for the download of their data. */
export async function describeAnnouncements(db: Db, personId: string): Promise<object> {
  return {
    opted_out: (await readOptOut(db, await holderOf(db, personId))).opted_out,
    messages: await db
      .select({
        message: broadcasts.message,
        phone: broadcastRecipients.phone,
        status: broadcastRecipients.status,
        at: broadcasts.createdAt,
      })
      .from(broadcastRecipients)
      .innerJoin(broadcasts, eq(broadcasts.id, broadcastRecipients.broadcastId))
      .where(eq(broadcastRecipients.personId, personId))
      .orderBy(asc(broadcasts.createdAt)),
  };
}

/** Stops what some recipients have yet to be sent, and empties their rows. */
export async function eraseRecipients(db: Db, which: SQL): Promise<void> {
  const waiting = await db
    .select({ id: broadcastRecipients.broadcastId })
    .from(broadcastRecipients)
    .where(and(which, inArray(broadcastRecipients.status, ['queued', 'unconfirmed'])))
    .orderBy(asc(broadcastRecipients.broadcastId));
  for (const { id } of waiting)
    await moveRecipients(db, id, { from: 'queued', which }, { status: 'cancelled' });
  await db
    .update(broadcastRecipients)
    .set({
      personId: null,
      sharedBy: null,
      phone: null,
      token: null,
      providerId: null,
      checkAt: null,
    })
    .where(which);
}

/**
 * Call once the person and their account are erased. An opt-out stays only for a number that a
 * roll or another account still has, since erasing it would start the messages again.
 */
export async function eraseAnnouncements(db: Db, personId: string): Promise<void> {
  await eraseRecipients(db, eq(broadcastRecipients.personId, personId));

  const own = eq(smsOptOuts.personId, personId);
  const unused = sql`not exists (select from accounts a where a.phone = ${smsOptOuts.phone})
    and not exists (select from people p where p.phone = ${smsOptOuts.phone} and p.kind = 'member')
    and not exists (select from roll_entries r where r.other_phone = ${smsOptOuts.phone})`;
  await db.delete(smsOptOuts).where(and(own, unused));
  await db.update(smsOptOuts).set({ personId: null }).where(own);
}
