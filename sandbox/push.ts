import type { FastifyInstance } from 'fastify';
import { addFaults } from './faults.ts';
import type { World } from './world.ts';

const MAX_KEPT = 500;

/** A push service. It keeps each message as it came, sealed for the browser. Invented: a device called `gone` has unsubscribed. */
export function pushRoutes(scope: FastifyInstance, world: World): void {
  addFaults(scope, world, { serverError: {}, rateLimited: {} });
  scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) =>
    done(null, body),
  );
  scope.post<{ Params: { device: string }; Body: Buffer }>('/:device', (request, reply) => {
    const { params, headers, body } = request;
    const token = /^vapid t=([^\s,]+), ?k=\S+$/u.exec(headers.authorization ?? '')?.[1];
    if (token === undefined) return reply.status(401).send();
    if (headers['content-encoding'] !== 'aes128gcm' || !headers.ttl)
      return reply.status(400).send();
    if (world.controls.pushService === 'bad_token')
      return reply.status(403).send({ reason: 'BadJwtToken' });
    if (params.device === 'gone') return reply.status(410).send();
    world.pushes = [
      ...world.pushes.slice(-MAX_KEPT),
      { device: params.device, sealed: body.toString('base64'), token },
    ];
    return reply.status(201).send();
  });
}
