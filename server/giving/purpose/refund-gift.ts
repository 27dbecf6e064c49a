import { and, eq } from 'drizzle-orm';
import { splitByWeights, sum } from '#common/platform/money/split.ts';
import { credit, debit } from '#server/books/core/post-entry.ts';
import type { Refund } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { giftNotice } from '../core/gift-messages.ts';
import { publishGiftChange, getGiftWithLines, updateGift } from '../core/gift-store.ts';
import { postGiftEntry } from '../core/post-gift-entry.ts';
import { giftLines } from '../core/tables/gifts.ts';
import { notifyGiver } from './notify-refund.ts';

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
