import { and, eq, inArray, ne, or, sql } from 'drizzle-orm';
import { toSmsText } from '#common/messaging/sms.ts';
import type { Addressee } from '#server/members/core/may-contact.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { addNewRows } from '#server/platform/db/row-queries.ts';
import { enqueueJobs } from '#server/platform/jobs/jobs.ts';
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

/** One that is being sent may still go. If that try fails, there is no other. */
const HAS_NOT_GONE = or(eq(messages.status, 'queued'), IS_BEING_SENT);
export const WITHDRAWN = { status: 'withdrawn', checkAt: null, ...WITHOUT_SECRET } as const;

/** Only the newest code is of use, and after an outage its owner could not tell which that is. */
async function withdrawEarlierCodes(
  { db }: LocalContext,
  { purpose, recipient }: Pick<NewMessage, 'purpose' | 'recipient'>,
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

/** Queues each message, unless there already is one for its purpose. */
export async function queueMessages(tx: LocalContext, given: NewMessage[]): Promise<void> {
  const now = tx.clock.now();
  const queued = await addNewRows(
    tx.db,
    messages,
    'purpose',
    given.map(({ addressee, ...message }) => ({
      ...message,
      accountId: addressee.accountId,
      entryId: addressee.entryId,
      audience: message.audience ?? 'guests',
      text: message.channel === 'sms' ? toSmsText(message.text) : message.text,
      id: tx.ids.uuid(),
      status: 'queued' as const,
      nextTryAt: now,
      createdAt: now,
    })),
  );
  for (const code of queued.filter(isCode)) await withdrawEarlierCodes(tx, code);
  await enqueueJobs(
    tx.db,
    queued.map((message) => ({ queue: queueOf(message), subjectId: message.id })),
  );
}

export function queueMessage(tx: LocalContext, message: NewMessage): Promise<void> {
  return queueMessages(tx, [message]);
}

/** Stops the messages that have not gone yet and are no longer true. */
export async function withdrawMessages(tx: LocalContext, purposes: string[]): Promise<void> {
  await tx.db
    .update(messages)
    .set(WITHDRAWN)
    .where(and(inArray(messages.purpose, purposes), HAS_NOT_GONE));
}

export function withdrawMessage(tx: LocalContext, purpose: string): Promise<void> {
  return withdrawMessages(tx, [purpose]);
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
