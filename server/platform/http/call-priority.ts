import type { Call } from '#common/platform/api/call.ts';

/** The first two are giving, which has database connections of its own. */
export type CallPriority = 'paying' | 'following' | 'ordinary';

/** What shows the give form, or how a payment stands. */
const FOLLOWING =
  /^(?:\w+ give\/verify|GET (?:installation|(?:church\/verify|member\/bookings)\/:id))$/u;
/** What starts, finishes or calls off a payment, and the token that a member needs for it. */
const PAYING = /^POST (?:give\/|outbox\/|auth\/refresh$|member\/bookings\/:id\/(?:pay|otp)$)/u;

export function priorityOf({ method, path, access }: Call): CallPriority {
  const name = `${method} ${path}`;
  if (FOLLOWING.test(name)) return 'following';
  const fromProvider = access === 'gateway' || access === 'ussd_provider';
  return fromProvider || PAYING.test(name) ? 'paying' : 'ordinary';
}
