import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { SECOND_MS } from '#common/platform/durations.ts';
import { ApiError } from '../api-error.ts';
import { LIVENESS_PATH } from './serve-health.ts';

const POLL_MS = 25;

/**
 * Lets the requests in progress finish before connections are cut, and asks new ones to come back.
 * Waiting for the connections themselves would take as long as a phone keeps one open, idle.
 */
export function drainOnClose(server: FastifyInstance): void {
  const inProgress = new Set<object>();
  let closing = false;
  server.addHook('onRequest', ({ url }, reply, done) => {
    if (closing && url !== LIVENESS_PATH) {
      reply.header('connection', 'close');
      done(new ApiError('unavailable', { retryAfterMs: SECOND_MS }));
      return;
    }
    const { raw } = reply;
    inProgress.add(raw);
    raw.once('close', () => inProgress.delete(raw));
    done();
  });
  server.addHook('preClose', async () => {
    closing = true;
    while (inProgress.size > 0) await sleep(POLL_MS);
  });
}
