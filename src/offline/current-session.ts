import type { TokenCheck } from '#common/identity/api/user.ts';
import { readKeys } from './key-store.ts';
import { createSignal } from './signal.ts';

// Who is signed in. It needs no Dexie, so the give form can ask before the app has loaded.

/** The owner of what belongs to no account. Otherwise an owner is a user's id. */
export const GUEST = 'guest';

export interface StoredSession {
  accessToken: string;
  refreshToken: string;
  /** Signs unsent work as the session ends. It comes with each pair of tokens. */
  outboxKey?: string;
  check: TokenCheck;
}

export const SESSION_KEYS = ['accessToken', 'refreshToken', 'session', 'outboxKey'];

/** The last good token check. It stands for as long as the server does not refuse the token. */
export const session = createSignal<TokenCheck | null>(null);

export function currentOwner(): string {
  return session.get()?.user._id ?? GUEST;
}

/** Tokens are read from storage for each request, since any tab or the worker may have renewed them. */
export async function readSession(): Promise<StoredSession | undefined> {
  const [accessToken, refreshToken, check, outboxKey] = await readKeys(SESSION_KEYS);
  return accessToken && check
    ? ({ accessToken, refreshToken, check, outboxKey } as StoredSession)
    : undefined;
}

export async function loadSession(): Promise<void> {
  session.set((await readSession())?.check ?? null);
}
