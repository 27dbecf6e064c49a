import { sql } from 'drizzle-orm';
import type { LiveTopic } from '#common/platform/live.ts';
import type { LocalContext } from '../context.ts';
import { statement } from '../db/statement.ts';

export const LIVE_CHANNEL = 'offertory_live';

export interface Announcement {
  topic: LiveTopic;
  /** An account's id, a church's room, `everyone`, or `admins`. */
  to: string;
}

const send = statement(
  ['payload'],
  (_db, { payload }) => sql`select pg_notify(${LIVE_CHANNEL}, ${payload})`,
);

/** Tells open apps, in every process, that something changed. It goes only if the change commits. */
export async function publishChange(
  { db }: LocalContext,
  topic: LiveTopic,
  to: string,
): Promise<void> {
  const announcement: Announcement = { topic, to };
  await send(db, { payload: JSON.stringify(announcement) });
}

export function churchRoom(churchId: string): string {
  return `church:${churchId}`;
}

/** In one statement, however many they are. */
export async function announceEach({ db }: LocalContext, all: Announcement[]): Promise<void> {
  if (all.length === 0) return;
  await db.execute(
    sql`select pg_notify(${LIVE_CHANNEL}, value::text) from jsonb_array_elements(${JSON.stringify(all)}::text::jsonb)`,
  );
}

/** Tells the staff of some churches. */
export function publishToChurches(tx: LocalContext, churchIds: (string | null)[]): Promise<void> {
  return announceEach(
    tx,
    [...new Set(churchIds)].flatMap((id): Announcement[] =>
      id === null ? [] : [{ topic: 'church', to: churchRoom(id) }],
    ),
  );
}
