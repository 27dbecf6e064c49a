import { sql } from 'drizzle-orm';
import type { FastifyInstance } from 'fastify';
import { ApiError } from '../api-error.ts';
import type { LocalContext } from '../context.ts';
import { onlyRow, queryRows, type Db } from '../db/database.ts';
import { withProbeTimeout } from './probe-timeout.ts';

declare module 'fastify' {
  interface FastifyInstance {
    /** Tells a load balancer to send nothing more, while all that still comes is answered. */
    stopBeingReady(): void;
  }
}

export const LIVENESS_PATH = '/livez';
const HIDDEN = { schema: { hide: true } };

/**
 * Throws unless the database takes writes and has room for them. A write to a table would pass on a
 * full disk while its page had space, so this makes a query spill half a megabyte into a temporary file.
 */
async function proveWritable(db: Db): Promise<void> {
  const { read_only: readOnly } = onlyRow(
    await queryRows<{ read_only: boolean }>(
      db,
      sql`select current_setting('transaction_read_only')::boolean as read_only, count(*)
          from set_config('work_mem', '64kB', true) as small,
               unnest(array_fill(rpad(small, 1000), array[512]))`,
    ),
  );
  if (readOnly) throw new Error('The database is read-only');
}

export function serveHealth(server: FastifyInstance, ctx: LocalContext): void {
  let leaving = false;
  let answered = true;
  let asking: Promise<boolean> | undefined;

  /** Probes that come together share one query, and an outage is logged once. */
  async function askDatabase(): Promise<boolean> {
    try {
      await withProbeTimeout(proveWritable(ctx.db));
      if (!answered) ctx.log.info('The database is answering again');
      answered = true;
    } catch (err) {
      if (answered) ctx.log.error({ err }, 'The database is not answering, or takes no writes');
      answered = false;
    }
    return answered;
  }

  server.decorate('stopBeingReady', () => void (leaving = true));
  server.get(LIVENESS_PATH, HIDDEN, (_request, reply) =>
    reply.header('cache-control', 'no-store').send({ status: 'ok' }),
  );
  for (const path of ['/readyz', '/healthz']) {
    server.get(path, HIDDEN, async (_request, reply) => {
      if (leaving) throw new ApiError('unavailable');
      asking ??= askDatabase().finally(() => (asking = undefined));
      if (!(await asking)) throw new ApiError('unavailable');
      return reply.header('cache-control', 'no-store').send({ status: 'ok' });
    });
  }
}
