import { createHmac } from 'node:crypto';
import { isIPv6 } from 'node:net';
import type { Config } from '../context.ts';

/** One IPv6 subscriber holds a whole /64, so only the first four groups tell callers apart. */
function subscriberOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)/iu, '');
  if (!isIPv6(plain)) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  const groups = [...head, ...zeros, ...tail].map((group) => Number.parseInt(group, 16));
  return groups.slice(0, 4).join(':');
}

/** Stands for a network address in abuse limits, without storing the address. */
export function addressKey({ appSecret }: Pick<Config, 'appSecret'>, address: string): string {
  const digest = createHmac('sha256', appSecret).update(`address:${subscriberOf(address)}`);
  return digest.digest('base64url').slice(0, 22);
}
