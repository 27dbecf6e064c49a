import { and, asc, eq, lte } from 'drizzle-orm';
import { addMs, MINUTE_MS, SECOND_MS } from '#common/durations.ts';
import { OPT_OUT_TOKEN_LENGTH, optOutFooter } from '#common/sms.ts';
import { inTransaction, type Context, type LocalContext } from '../../context.ts';
import { eachAtMost } from '../../jobs/each-at-most.ts';
import { announce } from '../../live/announce.ts';
import type { Delivery, SmsSender } from '../../providers/senders.ts';
import { messages } from '../messages/tables.ts';
import { lockBroadcast, moveRecipients, updateBroadcast } from './broadcast-store.ts';
import { readOptOut } from './opt-outs.ts';
import { broadcastRecipients, broadcasts, type BroadcastRow } from './tables.ts';

/** A sweep is kept short, since a shutdown waits for it, and it takes turns between broadcasts. */
const SWEEP_SIZE = 200;
const SWEEP_MS = 10 * SECOND_MS;
const SENDS_AT_ONCE = 4;
const FIRST_HOLD_MS = 15 * SECOND_MS;
const LONGEST_HOLD_MS = 10 * MINUTE_MS;
const FIRST_CHECK_MS = 5 * SECOND_MS;

interface Claim {
  id: string;
  phone: string;
  token: string;
}

/** The pages that bulk SMS may use: the provider's balance less the reserve. Null if it does not say. */
export async function spareCredit({ providers, config }: Context): Promise<number | null> {
  const balance = (await providers.sms?.balance()) ?? null;
  return balance === null ? null : Math.max(balance - config.smsReservePages, 0);
}

async function othersAreWaiting({ db, clock }: LocalContext): Promise<boolean> {
  const due = and(
    eq(messages.status, 'queued'),
    lte(messages.nextTryAt, clock.now()),
    eq(messages.channel, 'sms'),
  );
  return (await db.select({ id: messages.id }).from(messages).where(due).limit(1)).length > 0;
}

/** Waits longer each time. Sends that fail together count as one. */
async function hold(
  tx: LocalContext,
  id: string,
  heldBy: BroadcastRow['heldBy'],
  lastProblem: string | null,
): Promise<void> {
  const { status, holds, nextTryAt } = await lockBroadcast(tx.db, id);
  const now = tx.clock.now();
  if (status === 'cancelled' || nextTryAt > now) return;
  const waitMs = Math.min(FIRST_HOLD_MS * 2 ** holds, LONGEST_HOLD_MS);
  await updateBroadcast(tx.db, id, {
    heldBy,
    lastProblem,
    holds: holds + 1,
    nextTryAt: addMs(now, waitMs),
  });
}

/** Marks the next recipient before the provider is called, so that no restart or other process sends it again. */
async function claimNext(
  tx: LocalContext,
  broadcastId: string,
): Promise<Claim | 'skipped' | 'stop'> {
  const { status, nextTryAt } = await lockBroadcast(tx.db, broadcastId);
  const now = tx.clock.now();
  if (status !== 'sending' || nextTryAt > now || (await othersAreWaiting(tx))) return 'stop';
  const [next] = await tx.db
    .select()
    .from(broadcastRecipients)
    .where(
      and(
        eq(broadcastRecipients.broadcastId, broadcastId),
        eq(broadcastRecipients.status, 'queued'),
      ),
    )
    .orderBy(asc(broadcastRecipients.id))
    .limit(1);
  if (!next) return 'stop';
  const { id, phone } = next;
  const it = { from: 'queued', which: eq(broadcastRecipients.id, id) } as const;
  if (phone === null || (await readOptOut(tx.db, next)).opted_out) {
    await moveRecipients(tx.db, broadcastId, it, { status: phone ? 'opted_out' : 'cancelled' });
    return 'skipped';
  }
  const token = tx.ids.reference().slice(0, OPT_OUT_TOKEN_LENGTH);
  await moveRecipients(tx.db, broadcastId, it, { status: 'unconfirmed', token, sentAt: now });
  return { id, phone, token };
}

async function recordDelivery(
  tx: LocalContext,
  broadcastId: string,
  { id }: Claim,
  delivery: Delivery,
): Promise<void> {
  const { status, holds, nextTryAt } = await lockBroadcast(tx.db, broadcastId);
  const now = tx.clock.now();
  const it = { from: 'unconfirmed', which: eq(broadcastRecipients.id, id) } as const;
  if (delivery.kind === 'sent') {
    const { providerId } = delivery;
    await moveRecipients(tx.db, broadcastId, it, {
      status: 'sent',
      providerId,
      checkAt: addMs(now, FIRST_CHECK_MS),
    });
    if (holds > 0 && nextTryAt <= now)
      await updateBroadcast(tx.db, broadcastId, { holds: 0, heldBy: null, lastProblem: null });
    return;
  }
  if (delivery.kind === 'rejected') {
    await moveRecipients(tx.db, broadcastId, it, { status: 'rejected', sentAt: null });
    return;
  }
  if (delivery.kind === 'not_sent') {
    const back = status === 'cancelled' ? status : 'queued';
    await moveRecipients(tx.db, broadcastId, it, { status: back, sentAt: null });
    // Another process may have found nobody left while this one was being tried.
    if (status === 'sent') await updateBroadcast(tx.db, broadcastId, { status: 'sending' });
  }
  await hold(tx, broadcastId, 'provider', delivery.cause);
}

async function sendSome(
  ctx: Context,
  sms: SmsSender,
  { id, message }: BroadcastRow,
  most: number,
  atOnce: number,
): Promise<void> {
  const endsAt = addMs(ctx.clock.now(), SWEEP_MS);
  let stopped = false;
  await eachAtMost(atOnce, Array.from({ length: most }), ctx.log, async () => {
    if (stopped || ctx.clock.now() > endsAt) return;
    const claim = await inTransaction(ctx, (tx) => claimNext(tx, id));
    if (claim === 'stop') stopped = true;
    if (typeof claim === 'string') return;
    const delivery = await sms.send(
      claim.phone,
      message + optOutFooter(ctx.config.publicUrl, claim.token),
    );
    await inTransaction(ctx, (tx) => recordDelivery(tx, id, claim, delivery));
  });
}

/** Finishes it, or sends it to the back of the line. */
async function endTurn(tx: LocalContext, id: string): Promise<void> {
  const { status, counts, nextTryAt } = await lockBroadcast(tx.db, id);
  const now = tx.clock.now();
  if (status === 'sending' && counts.queued === 0)
    await updateBroadcast(tx.db, id, { status: 'sent', heldBy: null });
  else if (nextTryAt < now) await updateBroadcast(tx.db, id, { nextTryAt: now });
  await announce(tx, 'church', 'admins');
}

/** Sends the next part of the broadcast that has waited longest. Codes and receipts go first. */
export async function sendBroadcasts(ctx: Context, atOnce = SENDS_AT_ONCE): Promise<void> {
  const { sms } = ctx.providers;
  const [broadcast] = await ctx.db
    .select()
    .from(broadcasts)
    .where(and(eq(broadcasts.status, 'sending'), lte(broadcasts.nextTryAt, ctx.clock.now())))
    .orderBy(asc(broadcasts.nextTryAt))
    .limit(1);
  if (!broadcast || (await othersAreWaiting(ctx))) return;
  const { id, pages } = broadcast;
  const affordable = Math.floor(((await spareCredit(ctx)) ?? Infinity) / pages);
  if (sms && affordable > 0)
    await sendSome(ctx, sms, broadcast, Math.min(affordable, SWEEP_SIZE), atOnce);
  else await inTransaction(ctx, (tx) => hold(tx, id, sms ? 'credit' : 'provider', null));
  await inTransaction(ctx, (tx) => endTurn(tx, id));
}
