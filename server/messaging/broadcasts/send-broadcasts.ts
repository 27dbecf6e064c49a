import { and, asc, eq, inArray, isNull, lte, sql } from 'drizzle-orm';
import { OPT_OUT_TOKEN_LENGTH, optOutFooter } from '#common/messaging/sms.ts';
import { addMs, SECOND_MS } from '#common/platform/durations.ts';
import { personHasDied } from '#server/members/core/may-contact.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SmsSender } from '#server/providers/senders.ts';
import { sendMany, SENDS_AT_ONCE, SWEEP_SIZE, type SendQueue } from '../core/send-loop.ts';
import { isMessageDue } from '../core/send-messages.ts';
import {
  broadcastRecipients,
  broadcasts,
  type BroadcastRow,
  type RecipientRow,
} from '../core/tables/broadcasts.ts';
import { messages } from '../core/tables/messages.ts';
import {
  holdBroadcast,
  lockBroadcast,
  moveRecipients,
  updateBroadcast,
} from './broadcast-store.ts';
import { readOptOut } from './opt-outs.ts';
import { recordDelivery } from './record-delivery.ts';

/** Broadcasts take turns of this length. */
const TURN_MS = 10 * SECOND_MS;

type Claim = RecipientRow & { phone: string; token: string };

/** One reading of the balance. What any process sends after it shows as fewer pages waiting. */
interface Allowance {
  broadcastIds: string[];
  leastPagesWaiting: number;
}

/** The pages that bulk SMS may use: the provider's balance less the reserve. Null if it does not say. */
export async function spareCredit({ providers, config }: Context): Promise<number | null> {
  const balance = (await providers.sms?.balance()) ?? null;
  return balance === null ? null : Math.max(balance - config.smsReservePages, 0);
}

async function pagesWaiting(db: Db, broadcastIds: string[]): Promise<number> {
  const pages = sql<number>`sum((${broadcasts.counts} ->> 'queued')::int * ${broadcasts.pages})::float8`;
  return onlyRow(
    await db.select({ pages }).from(broadcasts).where(inArray(broadcasts.id, broadcastIds)),
  ).pages;
}

async function othersAreWaiting({ db, clock }: LocalContext): Promise<boolean> {
  const due = and(isMessageDue(clock.now()), eq(messages.channel, 'sms'));
  return (await db.select({ id: messages.id }).from(messages).where(due).limit(1)).length > 0;
}

/** Numbers that were turned away come after all the others. */
async function nextInLine(db: Db, broadcastId: string): Promise<RecipientRow | undefined> {
  const { id, status, retryAt } = broadcastRecipients;
  const waiting = and(eq(broadcastRecipients.broadcastId, broadcastId), eq(status, 'queued'));
  const [untried] = await db
    .select()
    .from(broadcastRecipients)
    .where(and(waiting, isNull(retryAt)))
    .orderBy(asc(id))
    .limit(1);
  if (untried) return untried;
  const [refused] = await db
    .select()
    .from(broadcastRecipients)
    .where(waiting)
    .orderBy(asc(retryAt))
    .limit(1);
  return refused;
}

/** A death may be marked while a message waits. A shared number is texted for those who are left. */
async function areAllHoldersDeceased(db: Db, id: string): Promise<boolean> {
  const someoneLives = sql`exists (
    select from unnest(coalesce(${broadcastRecipients.sharedBy}, array[${broadcastRecipients.personId}])) as holder
    left join people p on p.id = holder
    where not ${personHasDied(sql`coalesce(p.merged_into_id, p.id)`)})`;
  return (
    (await db.$count(broadcastRecipients, and(eq(broadcastRecipients.id, id), someoneLives))) === 0
  );
}

async function claimNext(
  tx: LocalContext,
  broadcastId: string,
  { broadcastIds, leastPagesWaiting }: Allowance,
): Promise<Claim | 'skipped' | 'stop'> {
  const { status, nextTryAt, pages } = await lockBroadcast(tx.db, broadcastId);
  const now = tx.clock.now();
  if (status !== 'sending' || nextTryAt > now || (await othersAreWaiting(tx))) return 'stop';
  if ((await pagesWaiting(tx.db, broadcastIds)) - pages < leastPagesWaiting) return 'stop';
  const next = await nextInLine(tx.db, broadcastId);
  if (!next) return 'stop';
  const { id, phone, retryAt } = next;
  if (retryAt !== null && retryAt > now) {
    await updateBroadcast(tx.db, broadcastId, { nextTryAt: retryAt });
    return 'stop';
  }
  const it = { from: 'queued', which: eq(broadcastRecipients.id, id) } as const;
  const gone = phone === null || (await areAllHoldersDeceased(tx.db, id));
  if (gone || (await readOptOut(tx.db, next)).opted_out) {
    await moveRecipients(tx.db, broadcastId, it, { status: gone ? 'cancelled' : 'opted_out' });
    return 'skipped';
  }
  const token = tx.ids.reference().slice(0, OPT_OUT_TOKEN_LENGTH);
  await moveRecipients(tx.db, broadcastId, it, { status: 'unconfirmed', token, sentAt: now });
  return { ...next, phone, token };
}

async function sendSome(
  ctx: Context,
  sms: SmsSender,
  { id, message, heldBy }: BroadcastRow,
  allowance: Allowance,
  atOnce: number,
): Promise<void> {
  const endsAt = addMs(ctx.clock.now(), TURN_MS);
  const queue: SendQueue<Claim> = {
    take: async () =>
      ctx.clock.now() > endsAt ? 'stop' : inTransaction(ctx, (tx) => claimNext(tx, id, allowance)),
    send: ({ phone, token }) =>
      sms.send(phone, message + optOutFooter(ctx.config.publicUrl, token)),
    // Many in a row hold the whole broadcast instead.
    blamesRecipient: () => true,
    record: (claim, outcome) => inTransaction(ctx, (tx) => recordDelivery(tx, claim, outcome)),
  };
  // Only an SMS that arrives can show that the sender id has been approved.
  await sendMany(ctx, queue, heldBy === 'sender' ? 1 : SWEEP_SIZE, atOnce);
}

/** Finishes it, or sends it to the back of the line. */
async function endTurn(tx: LocalContext, id: string): Promise<void> {
  const { status, counts, nextTryAt, heldBy } = await lockBroadcast(tx.db, id);
  const now = tx.clock.now();
  if (status === 'sending' && counts.queued === 0)
    await updateBroadcast(tx.db, id, {
      status: 'sent',
      heldBy: heldBy === 'sender' ? heldBy : null,
    });
  else if (heldBy === 'sender') await holdBroadcast(tx, id, heldBy, null);
  else if (nextTryAt < now) await updateBroadcast(tx.db, id, { nextTryAt: now });
  await publishChange(tx, 'church', 'admins');
}

/** Sends the next part of the broadcast that has waited longest. Codes and receipts go first. */
export async function sendBroadcasts(ctx: Context, atOnce = SENDS_AT_ONCE): Promise<void> {
  const { sms } = ctx.providers;
  const due = await ctx.db
    .select()
    .from(broadcasts)
    .where(and(eq(broadcasts.status, 'sending'), lte(broadcasts.nextTryAt, ctx.clock.now())))
    .orderBy(asc(broadcasts.nextTryAt));
  const [broadcast] = due;
  if (!broadcast || (await othersAreWaiting(ctx))) return;
  const broadcastIds = idsOf(due);
  const waiting = await pagesWaiting(ctx.db, broadcastIds);
  const spare = (await spareCredit(ctx)) ?? (ctx.config.smsReservePages === 0 ? Infinity : null);
  const hold = (heldBy: BroadcastRow['heldBy']): Promise<void> =>
    inTransaction(ctx, (tx) => holdBroadcast(tx, broadcast.id, heldBy, null));
  if (!sms) await hold('provider');
  else if (spare === null) await hold('balance');
  else if (spare < broadcast.pages) await hold('credit');
  else
    await sendSome(
      ctx,
      sms,
      broadcast,
      { broadcastIds, leastPagesWaiting: waiting - spare },
      atOnce,
    );
  await inTransaction(ctx, (tx) => endTurn(tx, broadcast.id));
}
