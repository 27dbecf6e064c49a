import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { FaultKind, World } from './world.ts';

const MAX_CALLS_KEPT = 5000;

/** How one provider words its failures. */
interface FailureBodies {
  serverError: unknown;
  rateLimited: unknown;
}

function takeFault({ controls }: World, path: string): FaultKind | undefined {
  const fault = controls.faults.find((each) => path.includes(each.path));
  if (!fault) return undefined;
  if (fault.times !== null) fault.times -= 1;
  controls.faults = controls.faults.filter((each) => each.times !== 0);
  return fault.kind;
}

/** Makes a provider's routes slow, refuse, fail or go silent, before or after doing the work. */
export function addFaults(scope: FastifyInstance, world: World, bodies: FailureBodies): void {
  const afterWork = new WeakMap<FastifyRequest, FaultKind>();

  scope.addHook('preHandler', async (request, reply) => {
    const path = request.url.slice(scope.prefix.length);
    world.calls.push(`${request.method} ${path}`);
    if (world.calls.length > MAX_CALLS_KEPT) world.calls.shift();
    const fault = takeFault(world, request.url);
    if (world.controls.delayMs > 0) await sleep(world.controls.delayMs);

    if (fault === 'error') return reply.status(500).send(bodies.serverError);
    if (fault === 'rate_limit') {
      const headers = { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': 5 };
      return reply.status(429).headers(headers).send(bodies.rateLimited);
    }
    if (fault === 'drop_request') {
      reply.hijack();
      request.socket.destroy();
      return reply;
    }
    if (fault) afterWork.set(request, fault);
    return undefined;
  });

  scope.addHook('onSend', (request, reply, payload, done) => {
    const fault = afterWork.get(request);
    if (fault === 'hang') return;
    if (fault === 'drop_reply') request.socket.destroy();
    if (fault === 'error_after') {
      reply.status(502).type('text/html');
      done(null, '<html><body><h1>502 Bad Gateway</h1></body></html>');
    } else {
      done(null, payload);
    }
  });
}
