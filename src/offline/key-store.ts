import { delMany, getMany, setMany } from 'idb-keyval';
import { writeToTab, readFromTab } from './tab-store.ts';

// Tokens are kept in idb-keyval, where the service worker can read them; else in the tab.

export async function readKeys(names: string[]): Promise<unknown[]> {
  let stored: unknown[] = [];
  try {
    stored = await getMany(names);
  } catch {
    // The tab may have them.
  }
  return names.map((name, index) => readFromTab(name) ?? stored[index]);
}

export async function writeKeys(entries: [string, unknown][]): Promise<void> {
  try {
    await setMany(entries);
    for (const [name] of entries) writeToTab(name);
  } catch {
    for (const [name, value] of entries) writeToTab(name, value);
  }
}

export async function deleteKeys(names: string[]): Promise<void> {
  for (const name of names) writeToTab(name);
  try {
    await delMany(names);
  } catch {
    // Where nothing can be deleted, nothing could be written.
  }
}
