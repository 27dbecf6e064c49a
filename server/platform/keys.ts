import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import type { Config } from './context.ts';

const IV_BYTES = 12;
const TAG_BYTES = 16;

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

/** Null if it was sealed under another APP_SECRET, or not by us. */
export function unseal(config: Config, sealed: string): string | null {
  const all = Buffer.from(sealed, 'base64url');
  try {
    const decipher = createDecipheriv(
      'aes-256-gcm',
      sealingKey(config),
      all.subarray(0, IV_BYTES),
      { authTagLength: TAG_BYTES },
    );
    decipher.setAuthTag(all.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return Buffer.concat([
      decipher.update(all.subarray(IV_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString();
  } catch {
    return null;
  }
}
