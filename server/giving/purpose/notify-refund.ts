import { amountValues, remind, type Notice } from '#server/identity/core/notify.ts';
import { composeNotice } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { layOutMail } from '#server/messaging/core/mail-layout.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { PayBack } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { contactOf, giftNotice, payerOf } from '../core/gift-messages.ts';
import { publishGiftChange, getGiftWithLines, giftPath, updateGift } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';

/** A member is told as they have chosen, and a guest where their receipt goes. */
export async function notifyGiver(
  tx: LocalContext,
  gift: Gift,
  kind: 'gift_refunded' | 'payment_returned',
  source: string,
  notice: Notice,
): Promise<void> {
  const { accountId, language } = gift;
  if (accountId !== null) return remind(tx, accountId, kind, notice);
  const contact = contactOf(tx, gift);
  if (!contact) return;
  const url = privateUrl(tx.config, giftPath(gift.reference));
  const { sms, mail } = composeNotice(
    await wordingFor(tx.db, language),
    kind,
    notice.values ?? {},
    url,
  );
  // A refund may come months after its gift, and a payment is returned at once.
  const addressee =
    kind === 'gift_refunded' ? { entryId: gift.entryId } : await payerOf(tx.db, gift);
  const envelope = { purpose: source, recipient: contact.recipient, addressee };
  await queueMessage(
    tx,
    contact.channel === 'sms'
      ? { ...envelope, channel: 'sms', text: sms }
      : { ...envelope, channel: 'mail', ...layOutMail({ ...mail, language }) },
  );
}

export async function notifyOfPayBack(
  tx: LocalContext,
  { id }: Payment,
  { source, amountMinor, currency, phone }: PayBack,
): Promise<void> {
  const whole = await getGiftWithLines(tx.db, id);
  const { values, link } = giftNotice(whole);
  // A gift that was never received has had no receipt, so the wallet that paid is told.
  const gift = { ...whole.gift, receiptPhone: whole.gift.receiptPhone ?? phone };
  const notice = { link, values: { ...values, ...amountValues(amountMinor, currency) } };
  await notifyGiver(tx, gift, 'payment_returned', source, notice);
  await publishGiftChange(tx, await updateGift(tx, id, {}));
}
