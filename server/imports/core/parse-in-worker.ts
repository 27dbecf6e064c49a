import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { threadsSlowdown } from '#server/platform/threads.ts';

const WATCH_EVERY_MS = 50;
const MB = 1024 * 1024;

interface Limits {
  heapMb: number;
  ms: number;
  /** How far the whole process may grow meanwhile. What a parser unpacks is outside its heap. */
  growthMb?: number;
}

/**
 * Runs a parser that never yields, and would hold up every request for seconds, in a thread of its
 * own. Gives its one message, or undefined if it went over a limit.
 */
export async function parseInWorker<Message>(
  script: URL,
  content: Uint8Array,
  { heapMb, ms, growthMb = Infinity }: Limits,
): Promise<Message | undefined> {
  const mostBytes = process.memoryUsage.rss() + growthMb * MB;
  const deadline = performance.now() + ms * threadsSlowdown();
  const worker = new Worker(script, {
    workerData: content,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
  });
  const stop = new AbortController();
  const watch = setInterval(() => {
    if (performance.now() > deadline || process.memoryUsage.rss() > mostBytes) stop.abort();
  }, WATCH_EVERY_MS);
  try {
    const [message] = (await once(worker, 'message', { signal: stop.signal })) as [Message];
    return message;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (stop.signal.aborted || code === 'ERR_WORKER_OUT_OF_MEMORY') return undefined;
    throw error;
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}
