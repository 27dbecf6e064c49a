import { Dexie } from 'dexie';
import { GUEST } from '#src/offline/current-session.ts';
import { onDevice, storageFallback } from '#src/offline/database.ts';
import { readFromTab } from '#src/offline/tab-store.ts';

/** Lets the app go on in memory if IndexedDB is full or forbidden, and finds out now whether it is. */
export async function watchStorage(): Promise<void> {
  let moving: Promise<void> | undefined;
  const move = (): Promise<void> =>
    (moving ??= import('#src/offline/in-memory.ts')
      .then(({ moveToMemory }) => moveToMemory())
      .catch(() => void (moving = undefined)));
  storageFallback.set(move);
  if (readFromTab('outbox') !== null || !(Dexie.dependencies.indexedDB as unknown)) await move();
  else onDevice.queries.put({ owner: GUEST, url: '', data: null, fetchedAt: 0 }).catch(move);
}
