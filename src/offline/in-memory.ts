import { Dexie, liveQuery } from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { database, defineDatabase, onDevice, type OutboxEntry } from './database.ts';
import { keepInTab, readFromTab } from './tab-store.ts';

/** Moves the outbox to a database in memory, with a copy in the tab so that a reload loses no gift. */
export async function moveToMemory(): Promise<void> {
  const stand = { indexedDB: new IDBFactory(), IDBKeyRange };
  if (!(Dexie.dependencies.indexedDB as unknown)) {
    // Dexie's live queries do nothing without this, and opening reads the global, which may throw.
    Object.assign(Dexie.dependencies, stand);
    Reflect.defineProperty(globalThis, 'indexedDB', { value: undefined });
  }
  const memory = defineDatabase('offertory-memory', stand);
  const kept = readFromTab('outbox') as OutboxEntry[] | null;
  const readDevice = async (): Promise<OutboxEntry[]> => onDevice.outbox.toArray();
  await memory.outbox.bulkPut(kept ?? (await readDevice().catch(() => [])));
  liveQuery(() => memory.outbox.toArray()).subscribe((entries) => keepInTab('outbox', entries));
  database.set(memory);
}
