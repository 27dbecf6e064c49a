import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';

const POLL_MS = 25;

/**
 * Lets the requests in progress finish before connections are cut. Waiting for the connections
 * themselves would take as long as a phone keeps one open, idle.
 */
export function drainOnClose(server: FastifyInstance): void {
  const inProgress = new Set<object>();
  server.addHook('onRequest', (_request, { raw }, done) => {
    inProgress.add(raw);
    raw.once('close', () => inProgress.delete(raw));
    done();
  });
  server.addHook('preClose', async () => {
    while (inProgress.size > 0) await sleep(POLL_MS);
  });
}
