import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

export function newCode(): string {
  return String(randomInt(1_000_000)).padStart(6, '0');
}

/** A plain SHA-256. It hides only a secret that is too long to guess: use `keyedDigest` for a short one. */
export function digest(secret: string | Uint8Array): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** Takes the same time whatever was given, and however long it is. */
export function isSameSecret(given: string, right: string): boolean {
  return timingSafeEqual(Buffer.from(digest(given)), Buffer.from(digest(right)));
}
