import { and, eq } from 'drizzle-orm';
import type { LocalContext } from '../../context.ts';
import type { MailContent } from './mail-layout.ts';
import { toSmsText } from '#common/sms.ts';
import { messages } from './tables.ts';

export const SEND_MESSAGE_QUEUE = 'send-message';

export type NewMessage = Pick<
  typeof messages.$inferInsert,
  'purpose' | 'recipient' | 'audience' | 'secretUntil'
> &
  ({ channel: 'sms'; text: string } | ({ channel: 'mail' } & MailContent));

/** Queues a message, unless there already is one for its purpose. */
export async function queueMessage(tx: LocalContext, message: NewMessage): Promise<void> {
  const now = tx.clock.now();
  const text = message.channel === 'sms' ? toSmsText(message.text) : message.text;
  const [queued] = await tx.db
    .insert(messages)
    .values({
      ...message,
      text,
      id: tx.ids.uuid(),
      status: 'queued',
      nextTryAt: now,
      createdAt: now,
    })
    .onConflictDoNothing({ target: messages.purpose })
    .returning({ id: messages.id });
  if (queued) await tx.jobs.enqueue(tx.db, SEND_MESSAGE_QUEUE, queued.id);
}

/** Stops a message that has not gone yet and is no longer true. */
export async function withdrawMessage(tx: LocalContext, purpose: string): Promise<void> {
  await tx.db
    .update(messages)
    .set({ status: 'withdrawn' })
    .where(and(eq(messages.purpose, purpose), eq(messages.status, 'queued')));
}
