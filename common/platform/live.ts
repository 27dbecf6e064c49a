/** The socket says only that something changed. The app then asks the API, which checks access. */
export const LIVE_EVENT = 'changed';
/** Answers an app that says, as it connects, how long it has had no news: the topics to ask about again. */
export const MISSED_EVENT = 'missed';

export const LIVE_TOPICS = [
  'session',
  'notifications',
  'support',
  'giving',
  'events',
  'church',
  'console',
] as const;
export type LiveTopic = (typeof LIVE_TOPICS)[number];
/** Follows the topic `giving` if only gifts changed, so that a Sunday's apps do not fetch their plans and cards too. */
export type LivePart = 'gifts';
