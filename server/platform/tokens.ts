import { createHash, randomBytes, randomInt } from 'node:crypto';

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

export function newCode(): string {
  return String(randomInt(1_000_000)).padStart(6, '0');
}

/** For what is too long to guess. */
export function digest(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}
