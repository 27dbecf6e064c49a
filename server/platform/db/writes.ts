import { sql, type SQL } from 'drizzle-orm';
import { batcher } from './batcher.ts';
import type { Db } from './database.ts';
import { draftOf } from './draft.ts';
import { toJson } from './json-rows.ts';
import { sqlStatement } from './statement.ts';

/** A change that takes any number of values, and can be part of a larger statement. */
export interface Write {
  id: number;
  /** The tables that it changes. */
  tables: string[];
  /** `given` has a row for each value, as JSON in the column `value`. The statement must return rows. */
  build(given: SQL): SQL;
  /** What must be done first, as `name as (...)`. */
  before?(given: SQL): SQL;
  /** Makes the change by itself. */
  run(db: Db, values: unknown[]): Promise<Record<string, unknown>[]>;
  /** The same for one value, in a batch with those of other callers that have another key. */
  runInBatch(db: Db, one: { key: string; value: unknown }): Promise<void>;
}

let writes = 0;

export function defineWrite(parts: Pick<Write, 'tables' | 'build' | 'before'>): Write {
  const alone = sqlStatement(['values'], ({ values }) => {
    const given = sql`json_array_elements(${values}::text::json)`;
    return parts.before
      ? sql`with ${parts.before(given)} ${parts.build(given)}`
      : parts.build(given);
  });
  const run: Write['run'] = (db, values) => alone(db, { values: toJson(values) });
  const runInBatch: Write['runInBatch'] = batcher(
    async (db, all) => {
      await run(
        db,
        all.map(({ value }) => value),
      );
      return [];
    },
    ({ key }) => [key],
  );
  return { ...parts, id: (writes += 1), run, runInBatch };
}

/** Makes a change now, or adds it to a draft. */
export async function write(db: Db, change: Write, values: unknown[]): Promise<void> {
  if (values.length === 0) return;
  const draft = draftOf(db);
  if (draft) draft.queue(change, values);
  else await change.run(db, values);
}

/** Sends each value on a channel, as JSON, if the transaction commits. */
export function notifier(channel: string): (db: Db, values: unknown[]) => Promise<void> {
  const notify = defineWrite({
    tables: [],
    build: (given) => sql`select pg_notify(${channel}, value::text) from ${given} given`,
  });
  return (db, values) => write(db, notify, values);
}
