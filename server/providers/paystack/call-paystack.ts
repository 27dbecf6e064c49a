import type { Logger } from 'pino';
import type { z } from 'zod';
import { clamp, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { fetchJson } from '../fetch-json.ts';
import type { GatewayAnswer, GatewayFailure } from '../gateway.ts';
import { errorReply } from './read-replies.ts';

export interface PaystackOptions {
  baseUrl: string;
  secretKey: string;
  timeoutMs: number;
  log: Logger;
  /** In place of the network. */
  transport?: typeof fetchJson;
}

const DEFAULT_WAIT_SECONDS = 10;
const OF_OUR_ACCOUNT = /^invalid key|currency not supported by merchant/iu;
const OF_A_SAVED_CARD =
  /authorization code is invalid|does not match authorization code|cannot be fulfilled until/iu;

function waitAfter429(headers: Pick<Headers, 'get'>): number {
  const seconds = Number(headers.get('x-ratelimit-reset') ?? headers.get('retry-after') ?? NaN);
  const waitMs = (Number.isFinite(seconds) ? seconds : DEFAULT_WAIT_SECONDS) * SECOND_MS;
  return clamp(waitMs, SECOND_MS, MINUTE_MS);
}

/** Only a 4xx in Paystack's own envelope proves that nothing happened. */
function readRefusal(status: number, body: unknown): GatewayFailure {
  const error = errorReply.safeParse(body).data;
  if (!error || status >= 500 || status === 408) return { kind: 'unknown' };
  const { code, message } = error;
  if (status === 401 || status === 403 || OF_OUR_ACCOUNT.test(message))
    return { kind: 'unreachable', refusal: message };
  if (code === 'duplicate_reference' || /duplicate.*reference/iu.test(message)) {
    return { kind: 'duplicate' };
  }
  if (code === 'transaction_not_found' || /reference (?:not found|is invalid)/iu.test(message)) {
    return { kind: 'not_found' };
  }
  return { kind: 'refused', message, ofCard: OF_A_SAVED_CARD.test(message) };
}

export async function callPaystack<Value>(
  { baseUrl, secretKey, timeoutMs, log, transport = fetchJson }: PaystackOptions,
  path: string,
  reader: z.ZodType<Value>,
  body?: unknown,
  method?: 'PUT',
): Promise<GatewayAnswer<Value>> {
  // The rest of a path may hold a reference, which opens a gift's page.
  const endpoint = /^\/[a-z]+(?:\/[a-z_]+)?/u.exec(path)?.[0];
  const headers = { authorization: `Bearer ${secretKey}` };
  const reply = await transport({ url: baseUrl + path, headers, body, timeoutMs, method });
  if (reply.kind !== 'answered') {
    log.warn({ endpoint, cause: reply.cause }, 'Paystack did not answer');
    return { kind: reply.kind === 'unreachable' ? 'unreachable' : 'unknown' };
  }
  const { status } = reply;
  const limit = status === 429 ? errorReply.safeParse(reply.body).data?.message : undefined;
  if (limit && /test mode.*limit/iu.test(limit))
    return { kind: 'refused', message: limit, testLimit: true };
  if (status === 429) return { kind: 'busy', retryAfterMs: waitAfter429(reply.headers) };

  // A wrong code ends the charge with a 400 that still carries the charge's state.
  const read = status < 300 || status === 400 ? reader.safeParse(reply.body) : undefined;
  if (read?.success) return { kind: 'ok', value: read.data };

  const trouble = readRefusal(status, reply.body);
  if (trouble.kind === 'unreachable')
    log.error(
      { status, cause: trouble.refusal },
      'Paystack refused PAYSTACK_SECRET_KEY or its account',
    );
  if (trouble.kind === 'unknown') log.warn({ endpoint, status }, 'Paystack gave no usable answer');
  if (trouble.kind === 'refused')
    log.warn({ endpoint, cause: trouble.message }, 'Paystack refused');
  return trouble;
}
