import { createHmac } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import type { Config } from '../context.ts';

/** One IPv6 subscriber holds a whole /64, so only the first four groups tell callers apart. */
function subscriberOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return 'parts' in parsed ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}

/** Stands for a network address in abuse limits, without storing the address. */
export function addressKey({ appSecret }: Pick<Config, 'appSecret'>, address: string): string {
  const digest = createHmac('sha256', appSecret).update(`address:${subscriberOf(address)}`);
  return digest.digest('base64url').slice(0, 22);
}
