import { and, eq, inArray, like, sql, type SQLWrapper } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { olderThan, type Retention } from '#server/platform/db/retention.ts';
import { messages } from './tables/messages.ts';

/** Purposes, or a query that gives them. */
type Purposes = string[] | SQLWrapper;

/** Erases messages, sent or not. Their purposes can then be queued again. */
export async function deleteMessages(db: Db, purposes: Purposes): Promise<void> {
  await db.delete(messages).where(inArray(messages.purpose, purposes));
}

/** Erases what was sent about some accounts, to any address or number that they ever gave. */
export async function deleteAccountMessages(db: Db, accountIds: string[]): Promise<void> {
  if (accountIds.length === 0) return;
  const about = inArray(sql`split_part(${messages.purpose}, ':', 2)`, accountIds);
  await db.delete(messages).where(and(eq(messages.audience, 'accounts'), about));
}

/** A sign-in code is sent to a number, and names no account. */
export async function deleteSignInCodes(db: Db, phone: string | null): Promise<void> {
  if (phone === null) return;
  await db
    .delete(messages)
    .where(and(eq(messages.recipient, phone), like(messages.purpose, 'sign_in:%')));
}

export async function withdrawQueuedMessages(db: Db, purposes: Purposes): Promise<void> {
  await db
    .update(messages)
    .set({ status: 'withdrawn' })
    .where(and(eq(messages.status, 'queued'), inArray(messages.purpose, purposes)));
}

export const messageRetention: Retention = (now, daysKept) => {
  // A statement's mail goes with its run, which counts it until then.
  const stillNeeded = sql`${messages.status} = 'queued' or ${messages.purpose} like 'statement:%'`;
  const old = olderThan(messages.createdAt, daysKept.messages, now);
  return [[messages, sql`${old} and not (${stillNeeded})`]];
};
