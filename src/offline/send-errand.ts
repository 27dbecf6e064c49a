import type * as calls from '#common/api/giving.ts';
import { GUEST, type OutboxGift } from './database.ts';
import type { Outcome } from './exchange.ts';
import { request } from './request.ts';
import type { Errand } from './send-rules.ts';

/** Makes the one request that an errand needs. Each is safe to repeat. */
export function sendErrand(
  gift: OutboxGift,
  errand: Errand,
  present: boolean,
  signal?: AbortSignal,
): Promise<Outcome<calls.GiftState>> {
  const { terms, reference = '', attempt, method, tappedAt, owner } = gift;
  // A reference needs no token. A gift's id is honoured only from whoever made it.
  const anyone = { owner: GUEST, signal };
  const params = { reference };
  if (errand === 'verify') {
    return request<typeof calls.verifyGift>(
      { method: 'GET', path: 'give/verify', query: params },
      // A checkout page that saves its card is told only to its member.
      { owner, signal },
    );
  }
  if (errand === 'cancel') {
    return terms
      ? request<typeof calls.cancelGift>(
          {
            method: 'POST',
            path: 'give/cancel',
            // If it was paid by dialling, this is all that the server will hear of its giver.
            body: terms,
          },
          { owner },
        )
      : request<typeof calls.cancelLinkedGift>(
          {
            method: 'POST',
            path: 'give/:reference/cancel',
            params,
          },
          anyone,
        );
  }
  if (terms && method) {
    const tap = { giver_present: present, tapped_at: new Date(tappedAt).toISOString() };
    const body = { ...terms, ...tap, method, attempt };
    return request<typeof calls.initializeGift>(
      { method: 'POST', path: 'give/initialize', body },
      { owner },
    );
  }
  const body = { attempt, method: method?.kind === 'saved_card' ? undefined : method };
  return request<typeof calls.payGift>(
    {
      method: 'POST',
      path: 'give/:reference/pay',
      params,
      body,
    },
    anyone,
  );
}
