import { is } from 'drizzle-orm';
import { PgTransaction } from 'drizzle-orm/pg-core';
import type { Db } from './database.ts';
import { isRefusal } from './is-unavailable.ts';

const MOST_IN_A_BATCH = 100;
/** A batch that waits for the disk leaves the processor idle, so a line this long does not wait for it. */
const LONG_LINE = 6;
const MOST_AT_ONCE = 3;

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
  type Batch = Waiting<Item, Result>[];
  interface Line {
    waiting: Batch;
    /** How many batches are on their way, or about to be. */
    serving: number;
  }
  const lines = new WeakMap<Db, Line>();
  const sendAlone = async (db: Db, item: Item): Promise<Result> =>
    (await send(db, [item]))[0] as Result;

  function takeBatch(line: Batch): Batch {
    const taken = new Set<string>();
    const batch: Batch = [];
    const later: Batch = [];
    for (const waiting of line.splice(0, MOST_IN_A_BATCH)) {
      const keys = keysOf(waiting.item);
      (keys.some((key) => taken.has(key)) ? later : batch).push(waiting);
      for (const key of keys) taken.add(key);
    }
    line.unshift(...later);
    return batch;
  }

  async function sendBatch(db: Db, line: Batch): Promise<void> {
    const batch = takeBatch(line);
    try {
      const results = await send(
        db,
        batch.map(({ item }) => item),
      );
      for (const [at, waiting] of batch.entries()) waiting.resolve(results[at] as Result);
    } catch (error) {
      if (isRefusal(error) && batch.length > 1) {
        // Nothing was done, and one item's fault must not be another's.
        for (const waiting of batch) waiting.resolve(sendAlone(db, waiting.item));
        return;
      }
      // Those in line would each wait as long for a database that is down.
      const failed = isRefusal(error) ? batch : [...batch, ...line.splice(0)];
      for (const waiting of failed) waiting.reject(error);
    }
  }

  /** `others` is how many are serving the line besides. The last of them leaves only an empty one. */
  const mayServe = ({ waiting }: Line, others: number): boolean =>
    others < MOST_AT_ONCE && waiting.length >= (others > 0 ? LONG_LINE : 1);

  async function serve(db: Db, line: Line): Promise<void> {
    line.serving += 1;
    for (await endOfTick(); mayServe(line, line.serving - 1); await endOfTick())
      await sendBatch(db, line.waiting);
    line.serving -= 1;
  }

  return (db, item) => {
    if (isTransaction(db)) return sendAlone(db, item);
    const line = lines.get(db) ?? { waiting: [], serving: 0 };
    lines.set(db, line);
    return new Promise((resolve, reject) => {
      line.waiting.push({ item, resolve, reject });
      if (mayServe(line, line.serving)) void serve(db, line);
    });
  };
}
