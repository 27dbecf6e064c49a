import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';

/** Works through items a few at a time. One that fails is logged and holds up no other. */
export async function eachAtMost<Item>(
  atOnce: number,
  items: readonly Item[],
  log: Logger,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const remaining = items.values();
  const lane = async (): Promise<void> => {
    for (const item of remaining) {
      try {
        await work(item);
      } catch (err) {
        log.error({ err }, 'Background work failed');
      }
      // The embedded database never yields by itself, and requests are waiting.
      await nextTurn();
    }
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}
