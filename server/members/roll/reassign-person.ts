import { and, eq, or } from 'drizzle-orm';
import { reassignRecipient } from '#server/messaging/core/reassign-recipients.ts';
import type { Db } from '#server/platform/db/database.ts';
import { moveGroups } from '../core/church-groups.ts';
import { hasAccount } from '../core/roll-store.ts';
import { people, rollEntries } from '../core/tables/people.ts';

export async function isLinked(db: Db, personId: string): Promise<boolean> {
  return (await db.$count(people, and(eq(people.id, personId), hasAccount(people.id)))) > 0;
}

/** Moves the groups and SMS opt-outs of a person with no account to the person who took over their entry. */
export async function reassignPerson(db: Db, fromId: string, toId: string): Promise<void> {
  await moveGroups(db, fromId, toId);
  await reassignRecipient(db, fromId, toId);
  // A church that they have left keeps them.
  if ((await db.$count(rollEntries, eq(rollEntries.personId, fromId))) > 0) return;
  await db
    .update(people)
    .set({ mergedIntoId: toId })
    .where(or(eq(people.id, fromId), eq(people.mergedIntoId, fromId)));
}
