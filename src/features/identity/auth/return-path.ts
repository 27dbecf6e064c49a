import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { currentOwner } from '#src/offline/current-session.ts';

const KEY = 'last_page_accessed';

/** The page that someone was signed out of is theirs to come back to, and nobody else's. */
export function readReturnPath(): string | null {
  try {
    const owner = readStored('session', 'last_page_owner') ?? currentOwner();
    return owner === currentOwner() ? sessionStorage.getItem(KEY) : null;
  } catch {
    return null;
  }
}

export function saveReturnPath(path: string | null, owner: string | null = null): void {
  writeStored('session', 'last_page_owner', owner);
  try {
    if (path === null) sessionStorage.removeItem(KEY);
    else sessionStorage.setItem(KEY, path);
  } catch {
    // They will land on their home page instead.
  }
}
