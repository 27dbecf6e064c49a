import { DAY_MS } from '#common/platform/durations.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import { deleteMessages } from '#server/messaging/core/remove-messages.ts';
import { currentAttempt, isSettled, lockPayment } from '#server/payments/core/payment-store.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import { composeGiftMessage, contactOf } from '../core/gift-messages.ts';
import { getGiftPayment, getGiftWithLines } from '../core/gift-store.ts';

/** As long as a gift waits for its giver. */
const ONCE_IN_MS = 7 * DAY_MS;

/**
 * Sends an unpaid gift's link to its giver again, for one whose copy has no good secret. Anyone may
 * ask, so it goes once, and only where the limits on reminders let the first go. Says whether it went.
 */
export async function resendGiftLink(ctx: LocalContext, reference: string): Promise<boolean> {
  const { id } = await getGiftPayment(ctx.db, reference);
  return inTransaction(ctx, async (tx) => {
    const payment = await lockPayment(tx.db, id);
    const whole = await getGiftWithLines(tx.db, id);
    const { remindedTo, receiptEmail, receiptPhone } = whole.gift;
    const { phone } = await currentAttempt(tx.db, payment);
    const contact = contactOf(tx, {
      receiptEmail,
      receiptPhone: receiptPhone ?? phone,
      channel: 'app',
    });
    if (isSettled(payment) || remindedTo === null || !contact) return false;
    const { allowed } = await consumeRateLimit(tx, {
      key: `gift-links:${id}`,
      cap: 1,
      windowMs: ONCE_IN_MS,
    });
    if (!allowed) return false;
    const message = await composeGiftMessage(tx, 'reminder', whole, contact);
    // A gift has one reminder at a time.
    await deleteMessages(tx.db, [message.purpose]);
    await queueMessage(tx, message);
    return true;
  });
}
