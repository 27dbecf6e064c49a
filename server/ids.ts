import { randomBytes, randomUUID } from 'node:crypto';

export interface Ids {
  uuid(): string;
  /** A payment's public name. It holds 100 random bits, since it opens the gift's page. */
  reference(): string;
}

// Crockford's alphabet has no letter that can be misread over the phone.
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const REFERENCE_LENGTH = 20;

export const randomIds: Ids = {
  uuid: () => randomUUID(),
  reference: () =>
    Array.from(randomBytes(REFERENCE_LENGTH), (byte) => ALPHABET[byte % ALPHABET.length]).join(''),
};
