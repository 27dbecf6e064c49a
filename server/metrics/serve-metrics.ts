import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Database } from '#server/platform/db/database.ts';
import { registry } from '#server/platform/metrics.ts';
import { readInstallation } from './read-installation.ts';

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** `GET /metrics`, for whoever holds the token. With no token, there is no such page. */
export function serveMetrics(
  server: FastifyInstance,
  ctx: LocalContext,
  database: Database,
  token: string | undefined,
): void {
  const runtime = new Registry();
  if (token !== undefined) collectDefaultMetrics({ register: runtime });
  server.get('/metrics', { schema: { hide: true } }, async ({ headers }, reply) => {
    if (token === undefined) throw new ApiError('not_found');
    if (!timingSafeEqual(digestOf(headers.authorization ?? ''), digestOf(`Bearer ${token}`)))
      throw new ApiError('invalid_token');
    const all = Registry.merge([registry, runtime, await readInstallation(ctx, database)]);
    return reply
      .type(all.contentType)
      .header('cache-control', 'no-store')
      .send(await all.metrics());
  });
}
