import { sql } from 'drizzle-orm';
import PgBoss from 'pg-boss';
import type { Logger } from 'pino';
import type { Database, Db } from '../db/database.ts';
import { statement, type Statement } from '../db/statement.ts';
import { eachAtMost } from './each-at-most.ts';
import type { JobQueue, Worker } from './job.ts';

const BATCH_SIZE = 100;
const JOBS_AT_ONCE = 8;
const POLL_SECONDS = 1;
const STOP_TIMEOUT_MS = 20_000;

export interface RunningQueue extends JobQueue {
  work(worker: Worker): Promise<void>;
  stop(): Promise<void>;
}

const statements = new Map<string, Statement<string, { rows: unknown[] }>>();

/** Runs the queue's own SQL, with its `$1` placeholders, in a Drizzle transaction. */
function runIn(db: Db, text: string, values: readonly unknown[]): Promise<{ rows: unknown[] }> {
  const known =
    statements.get(text) ??
    statement([], () =>
      sql.join(
        text
          .split(/\$(\d+)/u)
          .map((piece, index) =>
            index % 2 === 0 ? sql.raw(piece) : sql`${sql.placeholder(String(Number(piece) - 1))}`,
          ),
      ),
    );
  statements.set(text, known);
  return known(db, Object.fromEntries(values.entries()));
}

export async function startQueue(
  database: Database,
  queues: readonly string[],
  log: Logger,
): Promise<RunningQueue> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => database.executeSql(text, values) },
    schedule: false,
    retryLimit: 0,
    archiveCompletedAfterSeconds: 3600,
    deleteAfterDays: 1,
  });
  boss.on('error', (err) => log.error({ err }, 'The job queue failed'));
  await database.exclusively(async () => {
    await boss.start();
    for (const queue of queues) await boss.createQueue(queue);
  });

  return {
    async enqueue(db, queue, subjectId, delayMs) {
      const startAfter = delayMs === undefined ? undefined : new Date(Date.now() + delayMs);
      await boss.insert([{ name: queue, data: { subjectId }, startAfter }], {
        db: { executeSql: (text, values) => runIn(db, text, values) },
      });
    },
    async work(worker) {
      const options = { batchSize: BATCH_SIZE, pollingIntervalSeconds: POLL_SECONDS };
      await boss.work<{ subjectId: string }>(worker.queue, options, (jobs) =>
        eachAtMost(JOBS_AT_ONCE, jobs, log.child({ queue: worker.queue }), (job) =>
          worker.run(job.data.subjectId),
        ),
      );
    },
    stop: () => boss.stop({ graceful: true, wait: true, timeout: STOP_TIMEOUT_MS }),
  };
}
