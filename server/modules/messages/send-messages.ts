import { and, asc, eq, lte, sql } from 'drizzle-orm';
import { addMs, DAY_MS, HOUR_MS, SECOND_MS } from '#common/durations.ts';
import type { Config, Context } from '../../context.ts';
import { updateRow } from '../../db/one-row.ts';
import { statement } from '../../db/statement.ts';
import { eachAtMost } from '../../jobs/each-at-most.ts';
import type { Delivery } from '../../providers/senders.ts';
import { iconPath } from '../installation/brand.ts';
import { readSetting } from '../installation/settings.ts';
import { spend } from '../limits/budgets.ts';
import { withMasthead } from './mail-layout.ts';
import { messages, type Message } from './tables.ts';

const FIRST_RETRY_MS = 15 * SECOND_MS;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;
const SWEEP_SIZE = 200;
const SENDS_AT_ONCE = 4;
const OVER_BUDGET = 'The daily budget for SMS is spent';

/** Anyone can cause a confirmation or a reset, and must not be able to use up sign-in codes so. */
function budgetOf(config: Config, { purpose, audience }: Message): { key: string; cap: number } {
  if (purpose.startsWith('notice:')) return { key: 'sms:reminders', cap: config.reminderSmsPerDay };
  // One tap at headquarters can remind thousands, and must not use up the budget for codes.
  if (purpose.startsWith('return_reminder:'))
    return { key: 'sms:returns', cap: config.reminderSmsPerDay };
  const cap = audience === 'guests' ? config.guestSmsPerDay : config.accountSmsPerDay;
  return { key: purpose.startsWith('second_step:') ? 'sms:sign-in' : `sms:${audience}`, cap };
}

async function deliverSms(ctx: Context, message: Message): Promise<Delivery> {
  const { sms } = ctx.providers;
  if (!sms) return { kind: 'rejected', cause: 'No SMS provider is set up' };
  // A message is counted once, however often a failing provider makes us try it.
  if (message.lastProblem === null || message.lastProblem === OVER_BUDGET) {
    const budget = { ...budgetOf(ctx.config, message), windowMs: DAY_MS };
    if (!(await spend(ctx, budget)).allowed) return { kind: 'not_sent', cause: OVER_BUDGET };
  }
  return sms.send(message.recipient, message.text);
}

/** Sends a mail now, under the installation's name and logo. */
export async function deliverMail(
  ctx: Context,
  message: Pick<Message, 'recipient' | 'subject' | 'text' | 'html'>,
): Promise<Delivery> {
  const { mail } = ctx.providers;
  if (!mail) return { kind: 'rejected', cause: 'No mail server is set up' };
  const { name, logo_id: logoId } = await readSetting(ctx.db, 'branding');
  const logoUrl = logoId && ctx.config.publicUrl + iconPath(logoId, 'small');
  return mail.send({
    to: message.recipient,
    senderName: name,
    subject: message.subject ?? '',
    text: message.text,
    html: withMasthead(message.html ?? '', name, logoUrl),
  });
}

function isStale({ secretUntil, createdAt }: Message, now: Date): boolean {
  return (secretUntil ?? addMs(createdAt, GIVE_UP_AFTER_MS)) < now;
}

function outcomeOf(message: Message, delivery: Delivery, now: Date): Partial<Message> {
  if (delivery.kind === 'sent') return { status: 'sent', providerId: delivery.providerId };
  const lastProblem = delivery.cause;
  if (delivery.kind === 'unconfirmed') return { lastProblem };
  if (delivery.kind === 'rejected' || isStale(message, now)) {
    return { status: 'failed', lastProblem };
  }
  const waitMs = Math.min(FIRST_RETRY_MS * 2 ** (message.tries - 1), HOUR_MS);
  return { status: 'queued', lastProblem, nextTryAt: addMs(now, waitMs) };
}

const takeIfDue = statement(['id', 'now'], (db, { id, now }) =>
  db
    .update(messages)
    .set({ status: 'unconfirmed', tries: sql`${messages.tries} + 1` })
    .where(and(eq(messages.id, id), eq(messages.status, 'queued'), lte(messages.nextTryAt, now)))
    .returning(),
);

/** Sends a message if it is due. Marking it first means that two processes cannot both send it. */
export async function sendMessage(ctx: Context, id: string): Promise<void> {
  const [message] = await takeIfDue(ctx.db, { id, now: ctx.clock.now() });
  if (!message) return;

  const deliver = message.channel === 'sms' ? deliverSms : deliverMail;
  const expired = message.secretUntil !== null && isStale(message, ctx.clock.now());
  const delivery: Delivery = expired
    ? { kind: 'rejected', cause: 'Its code ran out' }
    : await deliver(ctx, message);
  if (delivery.kind !== 'sent') {
    ctx.log.warn({ message_id: id, channel: message.channel, ...delivery }, 'A message did not go');
  }
  const outcome = outcomeOf(message, delivery, ctx.clock.now());
  const erased = message.secretUntil !== null &&
    outcome.status !== 'queued' && { text: '', html: null };
  await updateRow(ctx.db, messages, messages.id, id, { ...outcome, ...erased });
}

/** Retries, and picks up any message whose job was lost. */
export async function sweepMessages(ctx: Context): Promise<void> {
  const due = await ctx.db
    .select({ id: messages.id })
    .from(messages)
    .where(and(eq(messages.status, 'queued'), lte(messages.nextTryAt, ctx.clock.now())))
    .orderBy(asc(messages.nextTryAt))
    .limit(SWEEP_SIZE);
  await eachAtMost(SENDS_AT_ONCE, due, ctx.log, ({ id }) => sendMessage(ctx, id));
}
