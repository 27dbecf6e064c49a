import { dayIn } from '#common/days.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { splitByWeights } from '#common/money/split.ts';
import type { LocalContext } from '../../context.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { credit, debit, type Line } from '../ledger/post-entry.ts';
import { queueMessage } from '../messages/queue-message.ts';
import { notify } from '../notifications/notify.ts';
import type { Proceeds } from '../payments/purpose.ts';
import type { Payment } from '../payments/tables.ts';
import { composeGiftMessage, contactOf } from './gift-messages.ts';
import { getWholeGift, giftPath, updateGift, type WholeGift } from './gift-store.ts';
import { postGiftEntry } from './post-gift-entry.ts';

/** Fees are shared over the offering types, so that each type's net can be told. */
function ledgerLinesOf({ gift, lines }: WholeGift, payment: Payment, proceeds: Proceeds): Line[] {
  const { paidMinor, feeMinor } = proceeds;
  const weights = lines.map((line) => line.amountMinor);
  const byType = (post: typeof debit, account: Line['account'], totalMinor: number): Line[] =>
    splitByWeights(totalMinor, weights).map((partMinor, index) =>
      post(account, partMinor, lines[index]?.offeringTypeId),
    );
  return [
    debit('gateway_balance', paidMinor - feeMinor - payment.platformShareMinor),
    ...byType(debit, 'gateway_fees', feeMinor),
    ...byType(debit, 'platform_fees', payment.platformShareMinor),
    ...lines.map((line) => credit('giving', line.amountMinor, line.offeringTypeId)),
    credit('covered_fees', paidMinor - gift.givingMinor),
  ];
}

/** A gift's money has arrived: dates it, posts it and queues its receipt. */
export async function completeGift(
  tx: LocalContext,
  payment: Payment,
  proceeds: Proceeds,
): Promise<void> {
  const { id, churchId } = payment;
  const before = await getWholeGift(tx.db, id);
  const gift = await updateGift(tx.db, id, {
    status: 'success',
    method: proceeds.method,
    receivedAt: proceeds.paidAt,
    giftDay: dayIn(proceeds.paidAt, before.church.timeZone),
    receiptPhone: before.gift.receiptPhone ?? proceeds.phone,
    remindAt: null,
  });
  const whole = { ...before, gift };

  const contact = contactOf(tx, gift);
  if (contact) await queueMessage(tx, composeGiftMessage(tx, 'receipt', whole, contact));
  if (gift.accountId !== null) {
    const values = {
      amount: formatMoney(gift.givingMinor, gift.currency),
      church: before.church.name,
    };
    await notify(tx, gift.accountId, 'gift_received', { values, link: giftPath(gift.reference) });
  }
  await recordAudit(tx, {
    action: 'gift.received',
    subjectId: id,
    churchId,
    before: { status: before.gift.status },
    after: { status: gift.status, paid_minor: proceeds.paidMinor, fee_minor: proceeds.feeMinor },
  });
  // Last, because it locks totals that the church's other gifts also need.
  const lines = ledgerLinesOf(whole, payment, proceeds);
  await postGiftEntry(tx, whole, { source: proceeds.source, kind: 'gift', lines });
}
