import type { IncomingHttpHeaders } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import { REQUEST_ID_HEADER } from '#common/platform/api/wire.ts';

const WELL_FORMED = /^[\w=.:-]{8,100}$/u;

/** A trusted proxy's id is kept, so that its log and ours can be joined. Any other request gets a new one. */
export function requestIds(
  trustedProxies: readonly string[],
  newId: () => string,
): (request: { headers: IncomingHttpHeaders; socket: { remoteAddress?: string } }) => string {
  // What Fastify's `trustProxy` uses, so that the two agree.
  const isTrusted = proxyAddr.compile([...trustedProxies]);
  return ({ headers, socket }) => {
    const given = headers[REQUEST_ID_HEADER];
    if (typeof given !== 'string' || !WELL_FORMED.test(given)) return newId();
    const peer = socket.remoteAddress;
    return peer !== undefined && isTrusted(peer, 0) ? given : newId();
  };
}
