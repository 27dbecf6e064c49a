import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  randomBytes,
  randomInt,
} from 'node:crypto';
import type { Config } from '../../context.ts';

const IV_BYTES = 12;
const TAG_BYTES = 16;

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

/** For what is short enough to guess from its digest, or must not be computable from the database. */
export function keyedDigest({ appSecret }: Config, ...parts: string[]): string {
  return createHmac('sha256', appSecret).update(JSON.stringify(parts)).digest('base64url');
}

function sealingKey(config: Config): Buffer {
  return Buffer.from(keyedDigest(config, 'seal'), 'base64url');
}

export function seal(config: Config, secret: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv('aes-256-gcm', sealingKey(config), iv);
  const sealed = Buffer.concat([cipher.update(secret), cipher.final()]);
  return Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString('base64url');
}

/** Null if it was sealed under another APP_SECRET. */
export function unseal(config: Config, sealed: string): string | null {
  const all = Buffer.from(sealed, 'base64url');
  const decipher = createDecipheriv('aes-256-gcm', sealingKey(config), all.subarray(0, IV_BYTES));
  decipher.setAuthTag(all.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
  try {
    return Buffer.concat([
      decipher.update(all.subarray(IV_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString();
  } catch {
    return null;
  }
}
