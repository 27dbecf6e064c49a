import { and, eq, ne, or, sql } from 'drizzle-orm';
import { toSmsText } from '#common/messaging/sms.ts';
import type { Addressee } from '#server/members/core/may-contact.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { statement } from '#server/platform/db/statement.ts';
import { enqueueJob } from '#server/platform/jobs/jobs.ts';
import type { MessageContent } from './compose.ts';
import { isCode, queueOf } from './lanes.ts';
import { IS_BEING_SENT, messages, WITHOUT_SECRET } from './tables/messages.ts';

export type NewMessage = Pick<
  typeof messages.$inferInsert,
  'purpose' | 'recipient' | 'audience' | 'secretUntil'
> & {
  /** Every sender must say whom it writes to, so that none can write to someone who has died. */
  addressee: Addressee;
} & MessageContent;

const UNSAID = { secretUntil: null, subject: null, html: null };
const addMessage = statement(
  [
    'id',
    'purpose',
    'channel',
    'recipient',
    'accountId',
    'entryId',
    'audience',
    'secretUntil',
    'subject',
    'text',
    'html',
    'nextTryAt',
    'createdAt',
  ],
  (db, message) =>
    db
      .insert(messages)
      .values({ ...message, status: 'queued' })
      .onConflictDoNothing({ target: messages.purpose })
      .returning({ id: messages.id }),
);

/** One that is being sent may still go. If that try fails, there is no other. */
const HAS_NOT_GONE = or(eq(messages.status, 'queued'), IS_BEING_SENT);
export const WITHDRAWN = { status: 'withdrawn', checkAt: null, ...WITHOUT_SECRET } as const;

/** Only the newest code is of use, and after an outage its owner could not tell which that is. */
async function withdrawEarlierCodes(
  { db }: LocalContext,
  { purpose, recipient }: NewMessage,
): Promise<void> {
  const kindAndAccount = purpose.slice(0, purpose.lastIndexOf(':') + 1);
  await db
    .update(messages)
    .set({ ...WITHDRAWN, lastProblem: 'A newer code took its place' })
    .where(
      and(
        eq(messages.recipient, recipient),
        sql`starts_with(${messages.purpose}, ${kindAndAccount})`,
        ne(messages.purpose, purpose),
        HAS_NOT_GONE,
      ),
    );
}

/** Queues a message, unless there already is one for its purpose. */
export async function queueMessage(tx: LocalContext, message: NewMessage): Promise<void> {
  const now = tx.clock.now();
  const text = message.channel === 'sms' ? toSmsText(message.text) : message.text;
  const [queued] = await addMessage(tx.db, {
    ...UNSAID,
    ...message,
    accountId: message.addressee.accountId,
    entryId: message.addressee.entryId,
    audience: message.audience ?? 'guests',
    text,
    id: tx.ids.uuid(),
    nextTryAt: now,
    createdAt: now,
  });
  if (!queued) return;
  if (isCode(message)) await withdrawEarlierCodes(tx, message);
  await enqueueJob(tx.db, queueOf(message), queued.id);
}

/** Stops a message that has not gone yet and is no longer true. */
export async function withdrawMessage(tx: LocalContext, purpose: string): Promise<void> {
  await tx.db
    .update(messages)
    .set(WITHDRAWN)
    .where(and(eq(messages.purpose, purpose), HAS_NOT_GONE));
}

/** For a message whose first copy was lost with its row. Like any that may have gone, it is not sent again. */
export async function presumeSent(tx: LocalContext, purpose: string): Promise<void> {
  await tx.db
    .update(messages)
    .set({
      status: 'unconfirmed',
      lastProblem: 'It may have gone before the database was restored',
    })
    .where(and(eq(messages.purpose, purpose), eq(messages.status, 'queued')));
}
