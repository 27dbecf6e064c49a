import { and, eq } from 'drizzle-orm';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import { credit, debit } from '#server/books/core/post-entry.ts';
import { amountValues, remind, type Notice } from '#server/identity/core/notify.ts';
import { composeNotice, contentFor } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { PayBack, Refund } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { contactOf, giftNotice, payerOf } from '../core/gift-messages.ts';
import {
  getGiftWithLines,
  giftPath,
  postGiftEntry,
  publishGiftChange,
  updateGift,
} from '../core/gift-store.ts';
import { giftLines, type Gift } from '../core/tables/gifts.ts';

/** A member is told as they have chosen, and a guest where their receipt goes. */
async function notifyGiver(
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
  const composed = composeNotice(await wordingFor(tx.db, language), kind, notice.values ?? {}, url);
  // A refund may come months after its gift, and a payment is returned at once.
  const addressee =
    kind === 'gift_refunded' ? { entryId: gift.entryId } : await payerOf(tx.db, gift);
  const envelope = { purpose: source, recipient: contact.recipient, addressee };
  await queueMessage(tx, { ...envelope, ...contentFor(contact.channel, composed, language) });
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

/**
 * Takes a refund from what is left of each line, in proportion, and only then from the fee that
 * the giver covered. The gateway keeps its own fee, so that stays the church's cost.
 */
export async function refundGift(
  tx: LocalContext,
  payment: Payment,
  refund: Refund,
): Promise<void> {
  const { id, churchId, status, refundedMinor } = payment;
  const whole = await getGiftWithLines(tx.db, id);
  const leftMinor = whole.lines.map((line) => line.amountMinor - line.refundedMinor);
  const fromLinesMinor = Math.min(refund.amountMinor, sum(leftMinor));
  const parts = fromLinesMinor > 0 ? splitByWeights(fromLinesMinor, leftMinor) : [];
  const taken = whole.lines.map((line, index) => ({ line, partMinor: parts[index] ?? 0 }));

  for (const { line, partMinor } of taken) {
    await tx.db
      .update(giftLines)
      .set({ refundedMinor: line.refundedMinor + partMinor })
      .where(and(eq(giftLines.giftId, id), eq(giftLines.position, line.position)));
  }
  await publishGiftChange(tx, await updateGift(tx, id, { status }));
  const notice = giftNotice(whole, refund.amountMinor);
  await notifyGiver(tx, whole.gift, 'gift_refunded', refund.source, notice);
  await recordAudit(tx, {
    action: 'gift.refunded',
    subjectId: id,
    churchId,
    before: { status: whole.gift.status, refunded_minor: refundedMinor - refund.amountMinor },
    after: { status, refunded_minor: refundedMinor },
  });
  await postGiftEntry(tx, whole, {
    source: refund.source,
    kind: 'gift_refund',
    lines: [
      ...taken.map(({ line, partMinor }) => debit('giving', partMinor, line.offeringTypeId)),
      debit('covered_fees', refund.amountMinor - fromLinesMinor),
      credit('gateway_balance', refund.amountMinor),
    ],
  });
}
