import { LRUCache } from 'lru-cache';
import { SECOND_MS } from '#common/platform/durations.ts';
import type { Clock } from '../context.ts';
import type { Db } from '../db/database.ts';
import { serializeByKey } from '../db/serialize-by-key.ts';

/** Open apps ask within about two seconds of each other. It also bounds what no announcement tells of. */
const SHARED_FOR_MS = 3 * SECOND_MS;
const MOST_KEPT = 500;

interface Reading {
  result: Promise<unknown>;
  /** Unset while it waits for the reading before it. */
  begun?: { atMs: number; quiet: object };
  /** How often each session has been given it. */
  given: Map<string, number>;
}

interface Question {
  /** All that the answer depends on. */
  key: string;
  /** Where a change to the answer is announced. */
  room: string;
  sessionId: string;
}

/**
 * Lets those who ask the same question share one answer. Anyone shares a reading that begins after
 * they asked. An open app also shares one that began since its room's last announcement, because it
 * will hear the next. If it asks again, it has reason to expect a change, and gets a new reading.
 */
class SharedReads {
  /** How many sockets a session has open to this process. */
  socketsOf: (sessionId: string) => number = () => 0;
  readonly #latest = new LRUCache<string, Reading>({ max: MOST_KEPT });
  /** For each room, a token for the time since its last announcement. */
  readonly #quiet = new LRUCache<string, object>({ max: MOST_KEPT });

  /** With no room, announcements may have been missed. */
  noteChange(room?: string): void {
    if (room === undefined) this.#quiet.clear();
    else this.#quiet.delete(room);
  }

  read<Result>(clock: Clock, question: Question, compute: () => Promise<Result>): Promise<Result> {
    const known = this.#latest.get(question.key);
    const reading =
      known && this.#suits(known, clock, question) ? known : this.#queue(clock, question, compute);
    reading.given.set(question.sessionId, (reading.given.get(question.sessionId) ?? 0) + 1);
    return reading.result as Promise<Result>;
  }

  #suits({ begun, given }: Reading, clock: Clock, { room, sessionId }: Question): boolean {
    if (!begun) return true;
    return (
      begun.quiet === this.#quiet.get(room) &&
      Math.abs(clock.now().getTime() - begun.atMs) < SHARED_FOR_MS &&
      (given.get(sessionId) ?? 0) < this.socketsOf(sessionId)
    );
  }

  #queue(clock: Clock, { key, room }: Question, compute: () => Promise<unknown>): Reading {
    const reading: Reading = {
      given: new Map(),
      result: serializeByKey(`read:${key}`, async () => {
        const quiet = this.#quiet.get(room) ?? {};
        this.#quiet.set(room, quiet);
        reading.begun = { atMs: clock.now().getTime(), quiet };
        try {
          return await compute();
        } catch (error) {
          if (this.#latest.peek(key) === reading) this.#latest.delete(key);
          throw error;
        }
      }),
    };
    this.#latest.set(key, reading);
    return reading;
  }
}

const ofPool = new WeakMap<Db, SharedReads>();

export function sharedReadsOf(pool: Db): SharedReads {
  const reads = ofPool.get(pool) ?? new SharedReads();
  ofPool.set(pool, reads);
  return reads;
}
