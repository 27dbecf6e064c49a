import { and, eq, type SQL } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { inTransaction, type LocalContext } from '../context.ts';
import {
  extendLeases,
  takeLease,
  untilColumn,
  type Changes,
  type Lease,
  type Row,
} from './lease.ts';

class RunLost extends Error {}

/** Long work on one leased row. Once it is stopped or taken over, its next step here ends it. */
export interface Run<T extends PgTable> {
  /** As it was when it was taken. */
  row: Row<T>;
  /** Saves progress, and renews the lease. */
  save(changes: Changes<T>): Promise<void>;
  /** While this lasts, the run can be neither stopped nor taken over. */
  transaction<Result>(work: (tx: LocalContext) => Promise<Result>): Promise<Result>;
}

/** A kind of background run, such as an import. One that a crash cuts short begins again when its lease ends. */
interface RunKind<T extends PgTable> {
  lease: Lease<T>;
  /** Saved as it is taken. */
  onTake?: Changes<T>;
  work(run: Run<T>): Promise<void>;
  onFailure(run: Run<T>, err: unknown): Promise<void>;
}

function runOf<T extends PgTable>(
  ctx: LocalContext,
  lease: Lease<T>,
  id: string,
  row: Row<T>,
): Run<T> {
  const until = untilColumn(lease);
  let ourTime: unknown = row[lease.until];
  // Whoever takes it over moves its time.
  const isOurs = (): SQL | undefined => and(eq(lease.key, id), lease.only, eq(until, ourTime));
  return {
    row,
    async save(changes) {
      const [saved] = await extendLeases(ctx, lease, isOurs(), changes).returning({ until });
      if (!saved) throw new RunLost();
      ourTime = saved.until;
    },
    transaction: (work) =>
      inTransaction(ctx, async (tx) => {
        const ours = tx.db.select({ until }).from<PgTable>(lease.table).where(isOurs());
        if ((await ours.for('no key update')).length === 0) throw new RunLost();
        return work(tx);
      }),
  };
}

/** Works on a run, unless it is not due or another process has it. */
export async function workOnRun<T extends PgTable>(
  ctx: LocalContext,
  id: string,
  kind: RunKind<T>,
): Promise<void> {
  const row = await takeLease(ctx, kind.lease, id, kind.onTake);
  if (!row) return;
  const run = runOf(ctx, kind.lease, id, row);
  try {
    await kind.work(run).catch((err: unknown) => {
      if (err instanceof RunLost) throw err;
      return kind.onFailure(run, err);
    });
  } catch (err) {
    if (!(err instanceof RunLost)) throw err;
  }
}
