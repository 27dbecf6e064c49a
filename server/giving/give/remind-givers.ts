import { and, asc, eq, gt, isNull, lte } from 'drizzle-orm';
import { addMs, DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { remind } from '#server/identity/core/notify.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import { deleteMessages } from '#server/messaging/core/remove-messages.ts';
import { currentAttempt, lockPayment } from '#server/payments/core/payment-store.ts';
import { attempts, type Attempt } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { eachInTransaction } from '#server/platform/jobs/each-at-most.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import {
  composeGiftMessage,
  composeUnpaidDial,
  contactOf,
  giftNotice,
} from '../core/gift-messages.ts';
import { getGiftWithLines, updateGift, type GiftWithLines } from '../core/gift-store.ts';
import { gifts } from '../core/tables/gifts.ts';
import { dialledUntil } from './dialled-attempts.ts';

export const REMIND_AFTER_MS = {
  /** Long enough for an open app to say that its giver is there after all. */
  absent: 5 * SECOND_MS,
  /** The giver was there, and their device is still trying. */
  gatewayTrouble: 2 * MINUTE_MS,
};
export const UNPAID_REMINDERS_PER_RECIPIENT = 3;
/** A hall full of phones comes back online behind one address. It rises with paid gifts. */
const REMINDERS_PER_ADDRESS = 500;
const SWEEP_SIZE = 200;

async function mayRemind(
  tx: LocalContext,
  recipient: string,
  addressKey: string,
): Promise<boolean> {
  const since = addMs(tx.clock.now(), -DAY_MS);
  await lockKey(tx.db, `reminders:${recipient}`);
  const unpaid = and(
    eq(gifts.remindedTo, recipient),
    gt(gifts.createdAt, since),
    isNull(gifts.receivedAt),
  );
  if ((await tx.db.$count(gifts, unpaid)) >= UNPAID_REMINDERS_PER_RECIPIENT) return false;

  const paid = and(
    eq(attempts.addressKey, addressKey),
    eq(attempts.state, 'paid'),
    gt(attempts.sentAt, since),
  );
  const cap = REMINDERS_PER_ADDRESS + (await tx.db.$count(attempts, paid));
  return (await consumeRateLimit(tx, { key: `reminders:${addressKey}`, cap, windowMs: DAY_MS }))
    .allowed;
}

/** Gives the phone that was told, if one was. */
async function remindDialler(
  tx: LocalContext,
  whole: GiftWithLines,
  { phone, addressKey, confirmedByPhone }: Attempt,
): Promise<string | null> {
  const { ussd, channels } = tx.config;
  if (!confirmedByPhone || phone === null || !ussd || !channels.sms) return null;
  if (!(await mayRemind(tx, phone, addressKey))) return null;
  const message = composeUnpaidDial(whole, phone, ussd.code);
  // A gift has one reminder at a time, and that of an earlier attempt says nothing of this one.
  await deleteMessages(tx.db, [message.purpose]);
  await queueMessage(tx, message);
  return phone;
}

async function remindGiver(tx: LocalContext, id: string): Promise<void> {
  const now = tx.clock.now();
  const payment = await lockPayment(tx.db, id);
  const whole = await getGiftWithLines(tx.db, id);
  const { remindAt, remindedTo, receiptEmail, receiptPhone, accountId } = whole.gift;
  if (remindAt === null || remindAt > now) return;

  const attempt = await currentAttempt(tx.db, payment);
  if (attempt.unattendedUntil !== null && attempt.unattendedUntil > now) {
    // Until then its saved card is charged without them.
    await updateGift(tx, id, { remindAt: attempt.unattendedUntil });
    return;
  }
  if (attempt.confirmedByPhone || attempt.state === 'failed') {
    const triedUntil = dialledUntil(attempt, now);
    const told = remindedTo ?? (triedUntil ? null : await remindDialler(tx, whole, attempt));
    await updateGift(tx, id, { remindAt: triedUntil, remindedTo: told });
    return;
  }

  const contact = contactOf(tx, {
    receiptEmail,
    receiptPhone: receiptPhone ?? attempt.phone,
    channel: 'app',
  });
  const to = accountId ?? contact?.recipient;
  const due =
    remindedTo === null && to !== undefined && (await mayRemind(tx, to, attempt.addressKey));
  if (due && accountId !== null)
    await remind(tx, accountId, 'gift_waiting', { ...giftNotice(whole), id });
  else if (due && contact)
    await queueMessage(tx, await composeGiftMessage(tx, 'reminder', whole, contact));
  await updateGift(tx, id, { remindAt: null, remindedTo: due ? to : remindedTo });
}

/** Tells each giver whose gift is waiting for them, once, with a link that opens it. */
export async function remindGivers(ctx: LocalContext): Promise<void> {
  const due = await ctx.db
    .select({ id: gifts.id })
    .from(gifts)
    .where(lte(gifts.remindAt, ctx.clock.now()))
    .orderBy(asc(gifts.remindAt))
    .limit(SWEEP_SIZE);
  await eachInTransaction(ctx, due, (tx, { id }) => remindGiver(tx, id));
}
