import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { send } from '../http.ts';

export type Headers = Record<string, string>;

const MOST_TRIES = 10;
const RETRY_SECONDS = 3;

/** Calls the API as phones and the gateway do, and counts every answer. */
export class Client {
  answered = 0;
  /** By status and path. */
  readonly refused = new Map<string, number>();
  readonly #api: string;

  constructor(api: string) {
    this.#api = api;
  }

  /** Gives an answer of 200, or else how many seconds to wait. */
  async #try(path: string, headers: Headers, body?: string): Promise<IncomingMessage | number> {
    const response = await send(`${this.#api}/${path}`, headers, body).catch(
      (error: NodeJS.ErrnoException) => error.code ?? error.message,
    );
    const cut = typeof response === 'string';
    if (!cut && response.statusCode === 200) {
      this.answered += 1;
      return response;
    }
    const name = `${cut ? response : response.statusCode} from ${path.split('?')[0]}`;
    this.refused.set(name, (this.refused.get(name) ?? 0) + 1);
    return cut ? RETRY_SECONDS : Number(response.resume().headers['retry-after'] ?? RETRY_SECONDS);
  }

  /** The answer's JSON. A refusal is counted, and tried again after the wait that it names. */
  async call<Answer>(path: string, headers: Headers, body?: string): Promise<Answer> {
    for (let tries = 0; tries < MOST_TRIES; tries += 1) {
      const answer = await this.#try(path, headers, body);
      if (typeof answer !== 'number') return (await json(answer)) as Answer;
      await sleep(answer * 1000);
    }
    throw new Error(`${path} was refused ${MOST_TRIES} times: ${this.describe()}`);
  }

  /** Tries once, and throws the answer away unread, which spares the cores that the server shares. */
  async fetch(path: string, headers: Headers, body?: string): Promise<void> {
    const answer = await this.#try(path, { 'accept-encoding': 'gzip', ...headers }, body);
    if (typeof answer !== 'number') await once(answer.resume(), 'end');
  }

  describe(): string {
    const refusals = [...this.refused].map(([name, count]) => `${count} got ${name}`);
    return `${this.answered} answered, ${refusals.join(', ') || 'none refused'}`;
  }
}
