import { sql } from 'drizzle-orm';
import type { LiveTopic } from '#common/live.ts';
import type { LocalContext } from '../context.ts';

export const LIVE_CHANNEL = 'offertory_live';

export interface Announcement {
  topic: LiveTopic;
  /** An account's id, or `everyone`, or `admins`. */
  to: string;
}

/** Tells open apps, in every process, that something changed. It goes only if the change commits. */
export async function announce({ db }: LocalContext, topic: LiveTopic, to: string): Promise<void> {
  const announcement: Announcement = { topic, to };
  await db.execute(sql`select pg_notify(${LIVE_CHANNEL}, ${JSON.stringify(announcement)})`);
}
