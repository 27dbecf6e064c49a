import { liveQuery } from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { database, defineDatabase, onDevice, type OutboxEntry } from './database.ts';
import { keepInTab, readFromTab } from './tab-store.ts';

/** Moves the outbox to a database in memory, with a copy in the tab so that a reload loses no gift. */
export async function moveToMemory(): Promise<void> {
  const memory = defineDatabase('offertory-memory', { indexedDB: new IDBFactory(), IDBKeyRange });
  const kept = readFromTab('outbox') as OutboxEntry[] | null;
  await memory.outbox.bulkPut(kept ?? (await onDevice.outbox.toArray().catch(() => [])));
  liveQuery(() => memory.outbox.toArray()).subscribe((entries) => keepInTab('outbox', entries));
  database.set(memory);
}
