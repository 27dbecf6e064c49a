import { Dexie, liveQuery } from 'dexie';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { database, defineDatabase, onDevice, type OutboxEntry } from './database.ts';
import { writeToTab, readFromTab } from './tab-store.ts';

function isOvertaken(
  original: OutboxEntry,
  originals: OutboxEntry[],
  entries: OutboxEntry[],
): boolean {
  const copy = entries.find(({ key }) => key === original.key);
  if (copy?.wish !== original.wish || copy?.revision !== original.revision) return true;
  const isNew = (entry: OutboxEntry): boolean => !originals.some(({ key }) => key === entry.key);
  return (
    original.kind === 'plan' &&
    entries.some(
      (entry) => entry.kind === 'plan' && entry.planId === original.planId && isNew(entry),
    )
  );
}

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
  const originals = await readDevice().catch(() => []);
  await memory.outbox.bulkPut(kept ?? originals);
  // Work that is still waiting on the device stays there, to be sent even if this tab is closed,
  // but only until something here overtakes it. A full database can still delete.
  let waiting = originals.filter((entry) => entry.wish);
  liveQuery(() => memory.outbox.toArray()).subscribe((entries) => {
    writeToTab('outbox', entries);
    const stale = waiting.filter((original) => isOvertaken(original, originals, entries));
    waiting = waiting.filter((original) => !stale.includes(original));
    for (const { key } of stale) onDevice.outbox.delete(key).catch(() => undefined);
  });
  database.set(memory);
}
