import type * as access from '#common/giving/api/gift-access.ts';
import type * as calls from '#common/giving/api/giving.ts';
import type { OutboxGift } from './database.ts';
import type { ApiRequest } from './request.ts';
import type { OutboxRequest } from './send-rules.ts';

export type GiftCall =
  | typeof access.verifyOwnGift
  | typeof calls.cancelGift
  | typeof access.cancelLinkedGift
  | typeof calls.initializeGift
  | typeof access.payGift;

type RequestFor<C> = C extends GiftCall ? ApiRequest<C> : never;

/** What shows that this device is the giver's. A member's token, which goes with it, does too. */
export function giverProofOf({ terms, state, secret }: OutboxGift): access.GiverProof {
  return { gift_id: terms?.gift_id, secret: state?.link_secret ?? secret };
}

/** The one request that an errand needs. Each is safe to repeat. */
export function giftCall(
  gift: OutboxGift,
  outboxRequest: OutboxRequest,
  present: boolean,
): RequestFor<GiftCall> {
  const { terms, reference = '', attempt, method, tappedAt } = gift;
  const proof = giverProofOf(gift);
  const params = { reference };
  if (outboxRequest === 'verify')
    return { method: 'POST', path: 'give/verify', body: { ...proof, reference } };
  if (outboxRequest === 'cancel') {
    // If it was paid by dialling, its terms are all that the server will hear of its giver.
    return terms
      ? { method: 'POST', path: 'give/cancel', body: terms }
      : { method: 'POST', path: 'give/:reference/cancel', params, body: proof };
  }
  if (terms && method) {
    const tap = { giver_present: present, tapped_at: new Date(tappedAt).toISOString() };
    return { method: 'POST', path: 'give/initialize', body: { ...terms, ...tap, method, attempt } };
  }
  const body = { ...proof, attempt, method: method?.kind === 'saved_card' ? undefined : method };
  return { method: 'POST', path: 'give/:reference/pay', params, body };
}
