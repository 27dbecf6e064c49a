import { createHash, randomUUID } from 'node:crypto';
import type { NewGift } from '#src/offline/database.ts';
import type { Visit } from './visit.ts';

// With no script, a browser cannot make a gift's id. So the id follows from what is posted and from
// a random nonce. A cookie holds the nonce, so that a second press, Back and a reload all find the
// same gift. The form holds it too, for a browser that refuses cookies.

const NAME = 'gift-form';
const KEPT_SECONDS = 60 * 60;

function wellFormed(nonce: string | null | undefined): string | undefined {
  return nonce && /^[\da-f-]{36}$/u.test(nonce) ? nonce : undefined;
}

export function cookieNonce({ cookies }: Visit): string | undefined {
  return wellFormed(cookies[NAME]);
}

export function postedNonce(visit: Visit): string | undefined {
  return cookieNonce(visit) ?? wellFormed(visit.fields?.get('nonce'));
}

/** Has the browser keep a nonce: by default a new one, so that the same words make a new gift. */
export function keepNonce(visit: Visit, value: string = randomUUID()): string {
  visit.setCookie({ name: NAME, value, maxAge: KEPT_SECONDS });
  return value;
}

export function giftIdFor(nonce: string, { terms, method }: NewGift): string {
  // The total follows the fee, and the language is a choice of the page's. Neither makes another gift.
  const content = { ...terms, total_minor: undefined, language: undefined, method };
  const hex = createHash('sha256')
    .update(JSON.stringify([nonce, content]))
    .digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/u, '$1-$2-4$3-8$4-$5');
}
