import type { TokenCheck } from '#common/identity/api/user.ts';
import type * as accountWork from './account-work.ts';
import { database, GUEST, isGift, onDevice, type Database } from './database.ts';
import { deleteKeys, readKeys, writeKeys } from './key-store.ts';
import { isOpen } from './send-rules.ts';
import { createSignal } from './signal.ts';

export interface StoredSession {
  accessToken: string;
  refreshToken: string;
  /** Signs unsent work as the session ends. It comes with each pair of tokens. */
  outboxKey?: string;
  check: TokenCheck;
}

const KEYS = ['accessToken', 'refreshToken', 'session', 'outboxKey'];

/** The last good token check. It stands for as long as the server does not refuse the token. */
export const session = createSignal<TokenCheck | null>(null);

const otherTabs =
  typeof BroadcastChannel === 'function' ? new BroadcastChannel('offertory-session') : undefined;
otherTabs?.addEventListener('message', () => void loadSession());

export function currentOwner(): string {
  return session.get()?.user._id ?? GUEST;
}

/** Tokens are read from storage for each request, since any tab or the worker may have renewed them. */
export async function readSession(): Promise<StoredSession | undefined> {
  const [accessToken, refreshToken, check, outboxKey] = await readKeys(KEYS);
  return accessToken && check
    ? ({ accessToken, refreshToken, check, outboxKey } as StoredSession)
    : undefined;
}

export async function loadSession(): Promise<void> {
  session.set((await readSession())?.check ?? null);
}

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
    await (values ? writeKeys(KEYS.map((key, index) => [key, values[index]])) : deleteKeys(KEYS));
    if (leaving) await wipeDataOf(leaving.check.user._id);
    session.set(next?.check ?? null);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no origin
    otherTabs?.postMessage(null);
  });
}
