import { randomInt } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { API_BASE } from '#common/platform/api/wire.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { ApiError } from '../api-error.ts';
import type { Config } from '../context.ts';
import { countUrgentCalls } from '../limits/call-gateway.ts';
import type { CallPriority } from './call-priority.ts';

/** How full the room may be for a call to come in. What each leaves is for those above it. */
const ROOM_SHARES: Record<CallPriority, number> = { paying: 1, following: 0.75, ordinary: 0.5 };
/** A call that waits for the gateway costs two sockets and no work, so this many times as many may. */
const GATEWAY_ROOMS = 5;

/** A handler gives up its room for as long as it waits in this. */
export type WhileIdle = <Value>(waiting: Promise<Value>) => Promise<Value>;

/** The waits differ, so that those who were refused together do not come back together. */
export function overloadError(): ApiError {
  return new ApiError('unavailable', { retryAfterMs: randomInt(2, 9) * SECOND_MS });
}

/**
 * Refuses API calls while too many are being worked on. A queue that only grew would make every
 * caller wait until it timed out and asked again. Call it before any route is added.
 */
export function shedLoad(
  server: FastifyInstance,
  config: Pick<Config, 'requestsAtOnce'>,
): WhileIdle {
  let atWork = 0;

  /** Payments that wait for the gateway have room of their own, so a slow gateway refuses no other call. */
  function isFull(priority: CallPriority): boolean {
    const room = config.requestsAtOnce;
    const atGateway = countUrgentCalls();
    if (priority === 'paying' && atGateway >= room * GATEWAY_ROOMS) return true;
    return atWork - atGateway >= room * ROOM_SHARES[priority];
  }

  server.addHook('onRoute', (route) => {
    const { url, handler } = route;
    if (!url.startsWith(API_BASE)) return;
    const priority = route.config?.priority ?? 'ordinary';
    const refusal = (): ApiError | undefined => (isFull(priority) ? overloadError() : undefined);

    // Before the token is looked up, so that a refusal costs no query.
    route.onRequest = [
      (_request, _reply, done) => done(refusal()),
      ...[route.onRequest ?? []].flat(),
    ];
    // A request counts once its body is in, so that slow phones take up no room.
    route.handler = async (request, reply) => {
      const refused = refusal();
      if (refused) throw refused;
      atWork += 1;
      try {
        return await handler.call(server, request, reply);
      } finally {
        atWork -= 1;
      }
    };
  });

  return (waiting) => {
    atWork -= 1;
    return waiting.finally(() => (atWork += 1));
  };
}
