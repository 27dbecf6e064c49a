import { SECOND_MS } from '#common/platform/durations.ts';
import type { Database, Db } from './database.ts';
import { draftOf } from './draft.ts';

// The installation's settings and wording are small, rarely change, and are needed by most requests. A running server keeps
// them in memory, and a trigger on their tables tells every process to forget. A transaction always reads the tables.

const CHANGES_CHANNEL = 'offertory_settings';
/** The trigger's word comes a moment after the commit, so the process that made a change keeps nothing till then, or for this long. */
const OWN_CHANGE_MS = SECOND_MS;
/** In case the listening connection has been lost, and has not yet noticed. */
const LONGEST_MS = 10 * SECOND_MS;

/** Each pool reads for itself, so that a gift never waits for a connection of other work. */
type Memory = Map<Db, Map<string, Promise<unknown>>>;

const memories = new WeakMap<Db, Memory>();
let changedAtMs = -Infinity;

/** What it gives is shared, and must not be changed. */
export function remembered<Value>(
  db: Db,
  key: string,
  read: (from: Db) => Promise<Value>,
): Promise<Value> {
  const pool = draftOf(db)?.source ?? db;
  const memory = memories.get(pool);
  if (!memory) return read(db);
  if (performance.now() - changedAtMs < OWN_CHANGE_MS) {
    memory.clear();
    return read(db);
  }
  const kept = memory.get(pool) ?? new Map<string, Promise<unknown>>();
  const known = kept.get(key);
  if (known) return known as Promise<Value>;
  // Apart from the caller: its draft may hold an answer from before a change, and its statement may be refused for its input.
  const reading = Promise.resolve(pool).then(read);
  memory.set(pool, kept.set(key, reading));
  reading.catch(() => kept.delete(key));
  return reading;
}

/** Call before committing a change to what may be remembered. */
export function noteOwnChange(): void {
  changedAtMs = performance.now();
}

/** The result stops it. */
export async function startRemembering(database: Database): Promise<() => Promise<void>> {
  const memory: Memory = new Map();
  function forget(): void {
    memory.clear();
    changedAtMs = -Infinity;
  }
  const stopListening = await database.listen(CHANGES_CHANNEL, forget);
  forget();
  const timer = setInterval(() => memory.clear(), LONGEST_MS).unref();
  const pools = [database.db, database.givingDb];
  for (const db of pools) memories.set(db, memory);
  return () => {
    clearInterval(timer);
    for (const db of pools) memories.delete(db);
    return stopListening();
  };
}
