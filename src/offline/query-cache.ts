import { database, GUEST, type CachedQuery } from './database.ts';
import { currentOwner } from './session.ts';

// A cache that cannot be read or written is only slower, so its failures are not errors.

export function readCached(owner: string, url: string): Promise<CachedQuery | undefined> {
  return database
    .get()
    .queries.get([owner, url])
    .catch(() => undefined);
}

/** An answer that arrives after its owner has signed out is not kept. */
export async function writeCached(entry: CachedQuery): Promise<void> {
  if (entry.owner === GUEST || entry.owner === currentOwner())
    await database
      .get()
      .queries.put(entry)
      .catch(() => undefined);
}

export async function forgetCached(owner: string, url: string): Promise<void> {
  await database
    .get()
    .queries.delete([owner, url])
    .catch(() => undefined);
}
