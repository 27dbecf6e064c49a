import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Sweeper } from './job.ts';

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
