import { createHmac } from 'node:crypto';
import type { Config } from './context.ts';
import { isSameSecret } from './tokens.ts';

/** 64 bits, which can be guessed only by asking us. Each character is paid for in an SMS. */
const SECRET_LENGTH = 16;
const GIFT_PAGE = /^\/give\/([A-Z\d]+)$/u;

type Keyed = Pick<Config, 'appSecret'>;

/** What makes a gift's link its giver's. It is never stored, so it outlasts a restore and no export has it. */
export function linkSecretOf({ appSecret }: Keyed, reference: string): string {
  const digest = createHmac('sha256', appSecret).update(`gift-link:${reference}`).digest('hex');
  return digest.slice(0, SECRET_LENGTH);
}

export function isLinkSecret(config: Keyed, reference: string, secret: string): boolean {
  return isSameSecret(secret, linkSecretOf(config, reference));
}

/**
 * The full address of a page, for the person whose page it is and nobody else. That of a gift ends
 * in its secret, as a fragment, which a browser puts in no request and no Referer.
 */
export function privateUrl(config: Keyed & Pick<Config, 'publicUrl'>, path: string): string {
  const reference = GIFT_PAGE.exec(path)?.[1];
  return config.publicUrl + path + (reference ? `#${linkSecretOf(config, reference)}` : '');
}
