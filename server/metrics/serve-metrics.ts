import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Database } from '#server/platform/db/database.ts';
import { registry } from '#server/platform/metrics.ts';
import { isSameSecret } from '#server/platform/tokens.ts';
import { readInstallation } from './read-installation.ts';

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
    if (!isSameSecret(headers.authorization ?? '', `Bearer ${token}`))
      throw new ApiError('invalid_token');
    const all = Registry.merge([registry, runtime, await readInstallation(ctx, database)]);
    return reply
      .type(all.contentType)
      .header('cache-control', 'no-store')
      .send(await all.metrics());
  });
}
