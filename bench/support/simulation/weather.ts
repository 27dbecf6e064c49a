/** How often each thing goes wrong, as weights. */
export interface Weather {
  request: Record<'sound' | 'lost' | 'reply_lost' | 'late' | 'repeated', number>;
  gateway: Record<
    | 'sound'
    | 'unreachable'
    | 'error'
    | 'error_after'
    | 'lost'
    | 'reply_lost'
    | 'late'
    | 'rate_limit',
    number
  >;
  callback: Weather['request'];
  webhook: Record<'sound' | 'lost' | 'late' | 'repeated', number>;
  /** What the gateway does with a refund. One that is slow may still fail. */
  refund: Record<'sound' | 'slow' | 'failed', number>;
  /** The share of commits and gateway calls at which the process dies. */
  crashShare: number;
  /** The share of database steps that wait for seconds, as for a full pool. */
  stallShare: number;
}

export const STORM: Weather = {
  request: { sound: 80, lost: 4, reply_lost: 5, late: 5, repeated: 6 },
  gateway: {
    sound: 88,
    unreachable: 2,
    error: 2,
    error_after: 2,
    lost: 1.5,
    reply_lost: 2,
    late: 2,
    rate_limit: 0.5,
  },
  callback: { sound: 80, lost: 5, reply_lost: 5, late: 5, repeated: 5 },
  webhook: { sound: 65, lost: 15, late: 10, repeated: 10 },
  refund: { sound: 6, slow: 3, failed: 1 },
  crashShare: 0.004,
  stallShare: 0.01,
};

function onlySound<Key extends string>(weights: Record<Key, number>): Record<Key, number> {
  const entries = Object.keys(weights).map((key) => [key, Number(key === 'sound')]);
  return Object.fromEntries(entries) as Record<Key, number>;
}

export const CALM: Weather = {
  request: onlySound(STORM.request),
  gateway: onlySound(STORM.gateway),
  callback: onlySound(STORM.callback),
  webhook: onlySound(STORM.webhook),
  refund: onlySound(STORM.refund),
  crashShare: 0,
  stallShare: 0,
};
