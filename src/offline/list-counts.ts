import { currentOwner } from './current-session.ts';
import { database, type OutboxCount } from './database.ts';

/** The signed-in user's counts on this device, newest first. */
export async function listOwnCounts(): Promise<OutboxCount[]> {
  const own = await database.get().outbox.where({ owner: currentOwner() }).reverse().toArray();
  return own.filter((entry) => entry.kind === 'count').filter(({ wish }) => wish !== 'discard');
}
