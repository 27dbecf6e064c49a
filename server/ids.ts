import { randomBytes, randomUUID } from 'node:crypto';

export interface Ids {
  uuid(): string;
  /** A payment's public name. It holds 100 random bits, since it opens the gift's page. */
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

export const randomIds: Ids = {
  uuid: timeOrderedUuid,
  reference: () =>
    Array.from(randomBytes(REFERENCE_LENGTH), (byte) => ALPHABET[byte % ALPHABET.length]).join(''),
};
