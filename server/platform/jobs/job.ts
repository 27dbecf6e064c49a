import type { Db } from '../db/database.ts';

export interface JobQueue {
  /** Queues a job about one row, inside the caller's transaction. */
  enqueue(db: Db, queue: string, subjectId: string, delayMs?: number): Promise<void>;
}

/**
 * Does queued work promptly. A job is never the only record of work owed, so it is not retried:
 * a sweeper finds whatever is left from the tables.
 */
export interface Worker {
  queue: string;
  run(subjectId: string): Promise<void>;
}

/** Runs in every process, again and again, so it must be safe beside a copy of itself. */
export interface Sweeper {
  name: string;
  everyMs: number;
  /** It would charge, tell or close on the word of rows, so it rests while some may be missing. */
  waitsForRecovery?: boolean;
  /** A long run gives up once the process is `stopping`. */
  run(stopping?: AbortSignal): Promise<void>;
}
