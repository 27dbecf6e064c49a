import { and, eq } from 'drizzle-orm';
import { toSmsText } from '#common/sms.ts';
import type { LocalContext } from '../../context.ts';
import { statement } from '../../db/statement.ts';
import type { MailContent } from './mail-layout.ts';
import { messages } from './tables.ts';

export const SEND_MESSAGE_QUEUE = 'send-message';

export type NewMessage = Pick<
  typeof messages.$inferInsert,
  'purpose' | 'recipient' | 'audience' | 'secretUntil'
> &
  ({ channel: 'sms'; text: string } | ({ channel: 'mail' } & MailContent));

const UNSAID = { secretUntil: null, subject: null, html: null };
const addMessage = statement(
  [
    'id',
    'purpose',
    'channel',
    'recipient',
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

/** Queues a message, unless there already is one for its purpose. */
export async function queueMessage(tx: LocalContext, message: NewMessage): Promise<void> {
  const now = tx.clock.now();
  const text = message.channel === 'sms' ? toSmsText(message.text) : message.text;
  const [queued] = await addMessage(tx.db, {
    ...UNSAID,
    ...message,
    audience: message.audience ?? 'guests',
    text,
    id: tx.ids.uuid(),
    nextTryAt: now,
    createdAt: now,
  });
  if (queued) await tx.jobs.enqueue(tx.db, SEND_MESSAGE_QUEUE, queued.id);
}

/** Stops a message that has not gone yet and is no longer true. */
export async function withdrawMessage(tx: LocalContext, purpose: string): Promise<void> {
  await tx.db
    .update(messages)
    .set({ status: 'withdrawn' })
    .where(and(eq(messages.purpose, purpose), eq(messages.status, 'queued')));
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
