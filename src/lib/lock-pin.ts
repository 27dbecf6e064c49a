import { session } from '#src/offline/current-session.ts';
import { readStored, writeStored } from './web-storage.ts';

export const LOCK_PIN_LENGTH = 4;
const MOST_WRONG = 5;
const ROUNDS = 100_000;

/** It lasts as long as the session, so one that is forgotten is reset by signing in again. */
interface Lock {
  session: string;
  hash: string;
  wrong: number;
}

function readLock(): Lock | undefined {
  const lock = readStored('local', 'lock') as Lock | null;
  return lock && lock.session === session.get()?.session._id ? lock : undefined;
}

async function hashOf(pin: string, salt: string): Promise<string> {
  const text = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', text.encode(pin), 'PBKDF2', false, [
    'deriveBits',
  ]);
  const bits = await crypto.subtle.deriveBits(
    { name: 'PBKDF2', hash: 'SHA-256', salt: text.encode(salt), iterations: ROUNDS },
    key,
    256,
  );
  return new Uint8Array(bits).join();
}

export function hasLockPin(): boolean {
  return (readLock()?.wrong ?? MOST_WRONG) < MOST_WRONG;
}

/** Rejects if the device cannot keep it. */
export async function setLockPin(pin: string): Promise<void> {
  const id = session.get()?.session._id ?? '';
  writeStored('local', 'lock', { session: id, hash: await hashOf(pin, id), wrong: 0 });
  if (!hasLockPin()) throw new Error('The PIN was not kept');
}

/** Gives true, or else how many tries are left. After the last there is no PIN. */
export async function tryLockPin(pin: string): Promise<true | number> {
  const lock = readLock();
  if (!lock || lock.wrong >= MOST_WRONG) return 0;
  const right = (await hashOf(pin, lock.session)) === lock.hash;
  const wrong = right ? 0 : (readLock() ?? lock).wrong + 1;
  writeStored('local', 'lock', { ...lock, wrong });
  return right || MOST_WRONG - wrong;
}
