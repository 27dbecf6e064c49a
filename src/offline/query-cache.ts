import { database, GUEST, type CachedQuery } from './database.ts';

// A cache that cannot be read or written is only slower, so its failures are not errors.

export function readCached(url: string): Promise<CachedQuery | undefined> {
  return database.queries.get([GUEST, url]).catch(() => undefined);
}

export async function writeCached(url: string, data: unknown, fetchedAt: number): Promise<void> {
  await database.queries.put({ owner: GUEST, url, data, fetchedAt }).catch(() => undefined);
}

export async function forgetCached(url: string): Promise<void> {
  await database.queries.delete([GUEST, url]).catch(() => undefined);
}
