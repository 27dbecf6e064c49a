import { is } from 'drizzle-orm';
import { PgTransaction } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';
import { isRefusal } from './is-unavailable.ts';

export const MOST_IN_A_BATCH = 100;

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result | Promise<Result>): void;
  reject(error: unknown): void;
}

export function isTransaction(db: Db): boolean {
  return is(db, PgTransaction);
}

/** Once all that is ready to run has run, and before any input is read. */
function endOfTick(): Promise<void> {
  return new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
}

/**
 * Makes one statement serve all who need it together. A caller who is alone is served at once, and those who come
 * meanwhile share the next. So the busier a process is, the less each costs it.
 *
 * `send` gives a result for each item, in order. Items that have a key in common never share a batch.
 */
export function batcher<Item, Result>(
  send: (db: Db, items: Item[]) => Promise<Result[]>,
  keysOf: (item: Item) => string[] = () => [],
): (db: Db, item: Item) => Promise<Result> {
  type Line = Waiting<Item, Result>[];
  const lines = new WeakMap<Db, Line>();
  const sendAlone = async (db: Db, item: Item): Promise<Result> =>
    (await send(db, [item]))[0] as Result;

  function takeBatch(line: Line): Line {
    const taken = new Set<string>();
    const batch: Line = [];
    const later: Line = [];
    for (const waiting of line.splice(0, MOST_IN_A_BATCH)) {
      const keys = keysOf(waiting.item);
      (keys.some((key) => taken.has(key)) ? later : batch).push(waiting);
      for (const key of keys) taken.add(key);
    }
    line.unshift(...later);
    return batch;
  }

  async function serve(db: Db, line: Line): Promise<void> {
    for (await endOfTick(); line.length > 0; await endOfTick()) {
      const batch = takeBatch(line);
      try {
        const results = await send(
          db,
          batch.map(({ item }) => item),
        );
        for (const [at, waiting] of batch.entries()) waiting.resolve(results[at] as Result);
      } catch (error) {
        // Nothing was done, and one item's fault must not be another's.
        if (isRefusal(error) && batch.length > 1)
          for (const waiting of batch) waiting.resolve(sendAlone(db, waiting.item));
        // Those in line would each wait as long for a database that is down.
        else
          for (const waiting of [...batch, ...(isRefusal(error) ? [] : line.splice(0))])
            waiting.reject(error);
      }
    }
    lines.delete(db);
  }

  return (db, item) => {
    if (isTransaction(db)) return sendAlone(db, item);
    return new Promise((resolve, reject) => {
      const line = lines.get(db) ?? [];
      line.push({ item, resolve, reject });
      if (lines.has(db)) return;
      lines.set(db, line);
      void serve(db, line);
    });
  };
}
