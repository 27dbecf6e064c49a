import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

/** Runs in every process, again and again, so it must be safe beside a copy of itself. */
export interface Sweeper {
  name: string;
  everyMs: number;
  /** It would charge, tell or close on the word of rows, so it rests while some may be missing. */
  waitsForRecovery?: boolean;
  /** A long run gives up once the process is `stopping`. */
  run(stopping?: AbortSignal): Promise<void>;
}

/** Runs each sweeper now and after every pause. The result stops them, letting a run finish. */
export function startSweepers(sweepers: readonly Sweeper[], log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(sweepers.length + 1, signal);
  const loops = sweepers.map(async (sweeper) => {
    while (!signal.aborted) {
      try {
        await sweeper.run(signal);
      } catch (err) {
        log.error({ err, sweeper: sweeper.name }, 'A sweep failed');
      }
      await sleep(sweeper.everyMs, undefined, { signal }).catch(() => undefined);
    }
  });
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
