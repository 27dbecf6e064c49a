import type { LivePart, LiveTopic } from '#common/platform/live.ts';
import type { LocalContext } from '../context.ts';
import { notifier } from '../db/writes.ts';

export const LIVE_CHANNEL = 'offertory_live';

export interface Announcement {
  topic: LiveTopic;
  part?: LivePart;
  /** An account's id, a church's room, `everyone`, or `admins`. */
  to: string;
  /** One of many like it, which open apps need hear of only now and then. */
  isStream?: boolean;
}

const send = notifier(LIVE_CHANNEL);

/** Tells open apps, in every process, that some things changed. It goes only if the change commits. */
export function announceEach({ db }: LocalContext, all: Announcement[]): Promise<void> {
  return send(db, all);
}

export function publishChange(tx: LocalContext, topic: LiveTopic, to: string): Promise<void> {
  return announceEach(tx, [{ topic, to }]);
}

export function churchRoom(churchId: string): string {
  return `church:${churchId}`;
}

/** Tells the staff of some churches. */
export function publishToChurches(
  tx: LocalContext,
  churchIds: (string | null)[],
  { isStream }: Pick<Announcement, 'isStream'> = {},
): Promise<void> {
  return announceEach(
    tx,
    [...new Set(churchIds)].flatMap((id): Announcement[] =>
      id === null ? [] : [{ topic: 'church', to: churchRoom(id), isStream }],
    ),
  );
}
