import { setImmediate as nextTurn } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Logger } from 'pino';
import { inTransaction, type LocalContext } from '../context.ts';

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

/** Works through items one at a time, each in a transaction of its own. */
export function eachInTransaction<C extends LocalContext, Item>(
  ctx: C,
  items: readonly Item[],
  work: (tx: Omit<C, 'providers'>, item: Item) => Promise<unknown>,
): Promise<void> {
  return eachAtMost(1, items, ctx.log, (item) => inTransaction(ctx, (tx) => work(tx, item)));
}
