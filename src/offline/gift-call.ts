import {
  cancelLinkedGift,
  payGift,
  verifyOwnGift,
  type GiverProof,
} from '#common/giving/api/gift-access.ts';
import { cancelGift, initializeGift } from '#common/giving/api/giving.ts';
import type { OutboxGift } from './database.ts';
import type { ApiRequest } from './request.ts';
import type { OutboxRequest } from './send-rules.ts';

export type GiftCall =
  | typeof verifyOwnGift
  | typeof cancelGift
  | typeof cancelLinkedGift
  | typeof initializeGift
  | typeof payGift;

type RequestFor<C> = C extends GiftCall ? ApiRequest<C> : never;

/** A status check waits this long for the gateway to be asked, or for the progress that it has `seen` to change. */
export const WAIT_SECONDS = { forGateway: 5, forChange: 20 };

export function waitFor(seen: string | undefined): { wait_seconds: number; seen?: string } {
  return { seen, wait_seconds: WAIT_SECONDS[seen === undefined ? 'forGateway' : 'forChange'] };
}

/** What shows that this device is the giver's. A member's token, which goes with it, does too. */
export function giverProofOf({ terms, state, secret }: OutboxGift): GiverProof {
  return { gift_id: terms?.gift_id, secret: state?.link_secret ?? secret };
}

export function initializeCall(
  gift: Required<Pick<OutboxGift, 'terms' | 'method' | 'attempt' | 'tappedAt'>>,
  present: boolean,
): ApiRequest<typeof initializeGift> {
  const { terms, method, attempt, tappedAt } = gift;
  const tap = { giver_present: present, tapped_at: new Date(tappedAt).toISOString() };
  return { call: initializeGift, body: { ...terms, ...tap, method, attempt } };
}

/** The API call that pays, cancels or verifies a gift. Each is safe to repeat. */
export function giftCall(
  gift: OutboxGift,
  outboxRequest: OutboxRequest,
  present: boolean,
  seen?: string,
): RequestFor<GiftCall> {
  const { terms, reference = '', attempt, method, tappedAt } = gift;
  const proof = giverProofOf(gift);
  const params = { reference };
  if (outboxRequest === 'verify')
    return { call: verifyOwnGift, body: { ...proof, reference, ...waitFor(seen) } };
  if (outboxRequest === 'cancel') {
    // If it was paid by dialling, its terms are all that the server will hear of its giver.
    return terms
      ? { call: cancelGift, body: terms }
      : { call: cancelLinkedGift, params, body: proof };
  }
  if (terms && method) return initializeCall({ terms, method, attempt, tappedAt }, present);
  const body = { ...proof, attempt, method: method?.kind === 'saved_card' ? undefined : method };
  return { call: payGift, params, body };
}
