import { createHash, randomBytes, randomUUID } from 'node:crypto';

export interface Ids {
  uuid(): string;
  /** 100 random bits, in letters and digits that can be read aloud. */
  reference(): string;
}

// Crockford's alphabet has no letter that can be misread over the phone.
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const REFERENCE_LENGTH = 20;

/** Version 7: the time, then 74 random bits. New rows then share the last pages of each index, which stay in memory. */
function timeOrderedUuid(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

function toReference(bytes: Buffer): string {
  const used = bytes.subarray(0, REFERENCE_LENGTH);
  return Array.from(used, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

export const randomIds: Ids = {
  uuid: timeOrderedUuid,
  reference: () => toReference(randomBytes(REFERENCE_LENGTH)),
};

function digestOf(parts: string[]): Buffer {
  return createHash('sha256').update(parts.join(':').toLowerCase()).digest();
}

/**
 * The reference of whatever the parts name. It is the same after our rows are lost, so the gateway
 * refuses a second charge by itself. The parts cannot be told from it.
 */
export function referenceFor(...parts: string[]): string {
  return toReference(digestOf(parts));
}

/** Likewise an id, as a UUID of version 8. */
export function uuidFor(...parts: string[]): string {
  const hex = digestOf(parts).toString('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(12, 15)}-8${hex.slice(15, 18)}-${hex.slice(18, 30)}`;
}
