import type { IncomingHttpHeaders } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';
import { REQUEST_ID_HEADER } from '#common/platform/api/wire.ts';

const WELL_FORMED = /^[\w=.:-]{8,100}$/u;
/** The names that Fastify takes for `trustProxy`. */
const NAMED_RANGES: Record<string, string[]> = {
  loopback: ['127.0.0.0/8', '::1'],
  linklocal: ['169.254.0.0/16', 'fe80::/10'],
  uniquelocal: ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7'],
};

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** A trusted proxy's id is kept, so that its log and ours can be joined. Any other request gets a new one. */
export function requestIds(
  trustedProxies: readonly string[],
  newId: () => string,
): (request: { headers: IncomingHttpHeaders; socket: { remoteAddress?: string } }) => string {
  const trusted = new BlockList();
  for (const range of trustedProxies.flatMap((each) => NAMED_RANGES[each] ?? each)) {
    const [address = '', bits] = range.split('/');
    if (bits === undefined) trusted.addAddress(address, familyOf(address));
    else trusted.addSubnet(address, Number(bits), familyOf(address));
  }
  return ({ headers, socket }) => {
    const given = headers[REQUEST_ID_HEADER];
    if (typeof given !== 'string' || !WELL_FORMED.test(given)) return newId();
    const peer = socket.remoteAddress;
    return peer !== undefined && trusted.check(peer, familyOf(peer)) ? given : newId();
  };
}
