import { accountCall } from './account-call.ts';
import type { StoredSession } from './current-session.ts';
import { database, inOutbox, isGift, type OutboxEntry, type OutboxGift } from './database.ts';
import type { RequestParts } from './exchange.ts';
import { giftCall } from './gift-call.ts';
import { outboxRequestFor, isOpen, isSigned } from './send-rules.ts';

async function signatureOf(outboxKey: string, request: string): Promise<string> {
  const text = new TextEncoder();
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', text.encode(outboxKey), hmac, false, ['sign']);
  const bytes = new Uint8Array(await crypto.subtle.sign(hmac, key, text.encode(request)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Whoever holds the phone from here on is not the giver, so no prompt is asked for. */
function unsentCall(entry: OutboxEntry): RequestParts | undefined {
  // With no time at which it is due, it was refused and waits to be corrected.
  if (!entry.wish || entry.dueAt === undefined) return undefined;
  if (!isGift(entry)) return accountCall(entry);
  const outboxRequest = outboxRequestFor(entry, false);
  return outboxRequest === 'verify' ? undefined : giftCall(entry, outboxRequest, false);
}

/** The stub that is kept of a gift that the server has, while its giver is signed out. Their token brings back the rest. */
export function signedOutStubOf(gift: OutboxGift, reference: string | undefined): OutboxGift {
  const { kind, key, owner, attempt, createdAt, revision } = gift;
  const now = Date.now();
  const counts = { attempt, revision: revision + 1, failures: 0 };
  return {
    kind,
    key,
    owner,
    reference,
    ...counts,
    createdAt,
    tappedAt: 0,
    leftAt: now,
    dueAt: now,
  };
}

async function leave(entry: OutboxEntry, { outboxKey, check }: StoredSession): Promise<void> {
  const { key, revision } = entry;
  const unsent = unsentCall(entry);
  if (!unsent) {
    if (isGift(entry) && isOpen(entry))
      await inOutbox((outbox) => outbox.put(signedOutStubOf(entry, entry.reference)));
  } else if (outboxKey && !isSigned(entry)) {
    const { call, params, body } = unsent;
    const request = JSON.stringify({
      method: call.method,
      path: call.path,
      params,
      body,
      key,
      revision,
    });
    const signature = await signatureOf(outboxKey, request);
    const proof = { revision, signed: { session_id: check.session._id, request, signature } };
    await inOutbox((outbox) => outbox.update(key, { proof }));
  }
}

/**
 * As a session ends, signs each request that its user has tapped and the server has not taken.
 * The key then goes with the tokens, so those requests can still be delivered and no other can be made.
 */
export async function signUnsent(ending: StoredSession): Promise<void> {
  const own = await database.get().outbox.where({ owner: ending.check.user._id }).toArray();
  await Promise.allSettled(own.map((entry) => leave(entry, ending)));
}
