import type { GiftState } from '#common/giving/api/giving.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import type { NewGift } from '#src/offline/database.ts';

/** A gift that was tapped before the app had loaded. It waits in localStorage for the outbox. */
export interface KeptTap extends NewGift {
  owner: string;
  tappedAt: number;
  /** The server's answer, if it has been sent. */
  state?: GiftState;
  checkoutOpened?: number;
  /** Its giver has been shown how it ended, or follows it on another page. */
  ended?: boolean;
}

export function listKeptTaps(): KeptTap[] {
  return (readStored('local', 'taps') as KeptTap[] | null) ?? [];
}

function otherTaps({ terms }: KeptTap): KeptTap[] {
  return listKeptTaps().filter((tap) => tap.terms.gift_id !== terms.gift_id);
}

/** False if the browser would not store it. */
export function keepTap(tap: KeptTap): boolean {
  return writeStored('local', 'taps', [...otherTaps(tap), tap]);
}

export function forgetTap(tap: KeptTap): void {
  writeStored('local', 'taps', otherTaps(tap));
}
