import { createHmac } from 'node:crypto';
import { maxHeaderSize } from 'node:http';
import { API_BASE } from '#common/platform/api/wire.ts';
import { SANDBOX_SECRET_KEY } from '#sandbox/start-sandbox.ts';
import { describeError } from '#server/platform/log.ts';
import { parseJson } from '#server/providers/fetch-json.ts';
import { isRecord, WEBHOOK_PATH, type Input, type Operation } from './schema.ts';

export interface Reply {
  /** 0 if the connection broke, or the answer was cut short. */
  status: number;
  body: unknown;
}

/** What goes in place of the input's body as JSON. */
export type Payload = { raw: string } | { file: string; name: string };

const TIMEOUT_MS = 60_000;

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** Half of a surrogate pair cannot be encoded, so it goes as the bytes that it would have. */
function encode(value: unknown): string {
  return Array.from(textOf(value), (letter) =>
    /\p{Cs}/u.test(letter) ? '%ED%A0%80' : encodeURIComponent(letter),
  ).join('');
}

function addressOf({ path }: Operation, input: Input): string {
  const filled = path.replace(/\{(\w+)\}/gu, (_all, name: string) => encode(input.path[name]));
  const pairs = Object.entries(input.query).flatMap(([name, value]) =>
    [value].flat().map((each) => `${encode(name)}=${encode(each)}`),
  );
  return `${API_BASE}/${filled}?${pairs.join('&')}`;
}

function bodyOf(
  { fileField = '' }: Operation,
  { body }: Input,
  payload?: Payload,
): string | FormData | undefined {
  if (!payload) return JSON.stringify(body);
  if ('raw' in payload) return payload.raw;
  const form = new FormData();
  for (const [name, value] of Object.entries(isRecord(body) ? body : {}))
    form.append(name, textOf(value));
  form.append(fileField, new Blob([Buffer.from(payload.file, 'latin1')]), payload.name);
  return form;
}

export async function sendInput(
  origin: string,
  operation: Operation,
  bearer: string | undefined,
  input: Input,
  payload?: Payload,
): Promise<Reply> {
  const { method, path } = operation;
  const address = addressOf(operation, input);
  const body = bodyOf(operation, input, payload);
  const headers = new Headers(bearer === undefined ? {} : { authorization: `Bearer ${bearer}` });
  if (typeof body === 'string') headers.set('content-type', 'application/json');
  if (typeof body === 'string' && path === WEBHOOK_PATH)
    headers.set(
      'x-paystack-signature',
      createHmac('sha512', SANDBOX_SECRET_KEY).update(body).digest('hex'),
    );
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const init = {
      method,
      headers,
      signal,
      redirect: 'manual',
      ...(body !== undefined && { body }),
    } as const;
    const response = await fetch(origin + address, init);
    const text = await response.text();
    return { status: response.status, body: parseJson(text) };
  } catch (error) {
    // Node refuses such an address and hangs up, which may be before the body has gone.
    if (address.length > maxHeaderSize) return { status: 431, body: undefined };
    return { status: 0, body: describeError(error).cause ?? String(error) };
  }
}
