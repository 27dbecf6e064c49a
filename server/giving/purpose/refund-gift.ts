import { and, eq } from 'drizzle-orm';
import { sum } from '#common/platform/money/split.ts';
import { asPartsOf } from '#server/books/core/entry-parts.ts';
import { credit, debit, postEntries, type Entry } from '#server/books/core/post-entry.ts';
import { amountValues, remind, type Notice } from '#server/identity/core/notify.ts';
import { composeNotice, contentFor } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { PayBack, Refund } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { contactOf, giftNotice, giverOf, payerOf } from '../core/gift-messages.ts';
import {
  getGiftWithLines,
  giftPath,
  giftEntry,
  type GiftPart,
  type NamedLine,
  publishGiftChange,
  updateGift,
} from '../core/gift-store.ts';
import { isFirstPart, leftMinorOf, partsOf, shareOverLines } from '../core/shared-payment.ts';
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
  const addressee = kind === 'gift_refunded' ? giverOf(gift) : await payerOf(tx.db, gift);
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
 * Shares a refund over what is left of each line, in proportion. One that was asked of one person's gift is taken from that
 * gift, and from the rest only if another refund has got there first.
 */
function shareRefund(
  parts: GiftPart[],
  { amountMinor, partId }: Refund,
): (line: NamedLine) => number {
  const leftOf = (some: GiftPart[]): number =>
    sum(some.flatMap(({ lines }) => lines.map(leftMinorOf)));
  const asked = parts.filter(({ gift }) => gift.id === partId);
  const rest = parts.filter(({ gift }) => gift.id !== partId);
  const askedMinor = Math.min(amountMinor, leftOf(asked));
  const ofAsked = shareOverLines(asked, askedMinor, leftMinorOf);
  const ofRest = shareOverLines(
    rest,
    Math.min(amountMinor - askedMinor, leftOf(rest)),
    leftMinorOf,
  );
  return (line) => ofAsked(line) + ofRest(line);
}

/**
 * Takes a refund from the lines that its payment paid, and only then from the fee that the giver
 * covered. The gateway keeps its own fee, so that stays the church's cost.
 */
export async function refundGift(
  tx: LocalContext,
  payment: Payment,
  refund: Refund,
): Promise<void> {
  const { id, churchId, status, refundedMinor } = payment;
  const whole = await getGiftWithLines(tx.db, id);
  const parts = partsOf(whole);
  const takenOf = shareRefund(parts, refund);
  const fromFeeMinor = refund.amountMinor - sum(parts.flatMap(({ lines }) => lines.map(takenOf)));

  const entries: Entry[] = [];
  for (const { gift, lines } of parts) {
    for (const line of lines) {
      await tx.db
        .update(giftLines)
        .set({ refundedMinor: line.refundedMinor + takenOf(line) })
        .where(and(eq(giftLines.giftId, gift.id), eq(giftLines.position, line.position)));
    }
    // One person's gift can have gone back whole while the rest of its payment stands.
    const isSpent =
      gift.sharedPaymentId !== null && lines.every((line) => takenOf(line) === leftMinorOf(line));
    await publishGiftChange(
      tx,
      await updateGift(tx, gift.id, { status: isSpent ? 'refunded' : status }),
    );
    const debits = [
      ...lines.map((line) => debit('giving', takenOf(line), line.offeringTypeId)),
      debit('covered_fees', isFirstPart(gift) ? fromFeeMinor : 0),
    ];
    const paidBack = credit('gateway_balance', sum(debits.map((line) => line.amountMinor)));
    entries.push(
      giftEntry(
        { ...whole, gift },
        { source: refund.source, kind: 'gift_refund', lines: [...debits, paidBack] },
      ),
    );
  }
  const notice = giftNotice(whole, refund.amountMinor);
  await notifyGiver(tx, whole.gift, 'gift_refunded', refund.source, notice);
  await recordAudit(tx, {
    action: 'gift.refunded',
    subjectId: id,
    churchId,
    before: { status: whole.gift.status, refunded_minor: refundedMinor - refund.amountMinor },
    after: { status, refunded_minor: refundedMinor },
  });
  await postEntries(tx, asPartsOf(id, entries));
}
