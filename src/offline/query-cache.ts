import { currentOwner, GUEST } from './current-session.ts';
import { database, onDevice, type CachedQuery } from './database.ts';

// A cache that cannot be read or written is only slower, so its failures are not errors.

export async function readCached(owner: string, url: string): Promise<CachedQuery | undefined> {
  // A device that is too full to write to can still be read.
  for (const { queries } of new Set([database.get(), onDevice])) {
    const kept = await queries.get([owner, url]).catch(() => undefined);
    if (kept) return kept;
  }
  return undefined;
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
