/** The socket says only that something changed. The app then asks the API, which checks access. */
export const LIVE_EVENT = 'changed';

export type LiveTopic = 'session' | 'notifications' | 'support';
