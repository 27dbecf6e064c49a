import type { LocalContext } from '../../context.ts';
import { ownerUrl } from '../../gift-links.ts';
import { composeNotice } from '../messages/compose.ts';
import { wordingFor } from '../messages/edited-wording.ts';
import { layOutMail } from '../messages/mail-layout.ts';
import { queueMessage } from '../messages/queue-message.ts';
import { amountValues, remind, type Notice } from '../notifications/notify.ts';
import type { PayBack } from '../payments/purpose.ts';
import type { Payment } from '../payments/tables.ts';
import { contactOf, noticeAbout, payerOf } from './gift-messages.ts';
import { announceGift, getWholeGift, giftPath, updateGift } from './gift-store.ts';
import type { Gift } from './tables.ts';

/** A member is told as they have chosen, and a guest where their receipt goes. */
export async function tellGiver(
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
  const url = ownerUrl(tx.config, giftPath(gift.reference));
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

export async function tellOfPayBack(
  tx: LocalContext,
  { id }: Payment,
  { source, amountMinor, currency, phone }: PayBack,
): Promise<void> {
  const whole = await getWholeGift(tx.db, id);
  const { values, link } = noticeAbout(whole);
  // A gift that was never received has had no receipt, so the wallet that paid is told.
  const gift = { ...whole.gift, receiptPhone: whole.gift.receiptPhone ?? phone };
  const notice = { link, values: { ...values, ...amountValues(amountMinor, currency) } };
  await tellGiver(tx, gift, 'payment_returned', source, notice);
  await announceGift(tx, await updateGift(tx, id, {}));
}
