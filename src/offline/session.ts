import type * as accountWork from './account-work.ts';
import {
  loadSession,
  readSession,
  session,
  SESSION_KEYS,
  type StoredSession,
} from './current-session.ts';
import { database, isGift, onDevice, type Database } from './database.ts';
import { deleteKeys, writeKeys } from './key-store.ts';
import { isOpen } from './send-rules.ts';

// The server, which renders the give form, has no tabs.
const otherTabs =
  'location' in globalThis && typeof BroadcastChannel === 'function'
    ? new BroadcastChannel('offertory-session')
    : undefined;
otherTabs?.addEventListener('message', () => void loadSession());

/** Pages and the worker change the session in turns, so that a refresh never undoes a sign-out. */
export function withSessionLock<Result>(
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { locks } = navigator as { locks?: LockManager };
  return locks ? locks.request(name, work) : work();
}

export function loadAccountWork(): Promise<typeof accountWork> {
  return import('./account-work.ts');
}

/** Keeps only what has not been sent, and a trace of each gift that is not finished. */
async function wipeDataOf(owner: string): Promise<void> {
  const wipe = async ({ queries, outbox }: Database): Promise<void> => {
    await queries.where({ owner }).delete();
    await outbox
      .where({ owner })
      .filter(
        (entry) =>
          !entry.wish && !(isGift(entry) && (isOpen(entry) || (entry.leftAt && !entry.state))),
      )
      .delete();
  };
  // A database that cannot be opened holds nothing.
  await Promise.allSettled([...new Set([onDevice, database.get()])].map(wipe));
}

/** Replaces the stored session. `change` gives null to end it, or undefined to leave it. */
export function changeSession(
  change: (current: StoredSession | undefined) => StoredSession | null | undefined,
): Promise<void> {
  return withSessionLock('offertory-session', async () => {
    const current = await readSession();
    const next = change(current);
    if (next === undefined) return;
    const leaving = current?.check.user._id === next?.check.user._id ? undefined : current;
    // Before the key is gone. What cannot be signed waits for its owner's next sign-in.
    if (leaving)
      await loadAccountWork()
        .then((work) => work.signUnsent(leaving))
        .catch(() => undefined);
    const values = next && [next.accessToken, next.refreshToken, next.check, next.outboxKey];
    await (values
      ? writeKeys(SESSION_KEYS.map((key, index) => [key, values[index]]))
      : deleteKeys(SESSION_KEYS));
    if (leaving) await wipeDataOf(leaving.check.user._id);
    session.set(next?.check ?? null);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no origin
    otherTabs?.postMessage(null);
  });
}
