import { setImmediate as nextTurn } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Logger } from 'pino';

/** Runs a piece of background work, whose failure nobody is waiting to hear of. */
export async function runLogged(log: Logger, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (err) {
    log.error({ err }, 'Background work failed');
  }
  // The embedded database never yields by itself, and requests are waiting.
  await nextTurn();
}

/** Works through items a few at a time. One that fails is logged and holds up no other. */
export async function eachAtMost<Item>(
  concurrency: number,
  items: readonly Item[],
  log: Logger,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const tasks = items.map((item) => () => runLogged(log, () => work(item)));
  await new PQueue({ concurrency }).addAll(tasks);
}
