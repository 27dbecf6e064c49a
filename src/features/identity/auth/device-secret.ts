import { newId } from '#src/lib/new-id.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';

/** By this the server knows a device that has given a password before, and lets it try when others may not. */
export function deviceSecret(): string {
  const kept = readStored('local', 'device_secret');
  if (typeof kept === 'string') return kept;
  const made = newId();
  writeStored('local', 'device_secret', made);
  return made;
}
