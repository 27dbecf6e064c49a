import { dayIn } from '#common/platform/days.ts';
import { splitByWeights } from '#common/platform/money/split.ts';
import { openDayFor } from '#server/books/core/closings.ts';
import { credit, debit, type Line } from '#server/books/core/post-entry.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { notify } from '#server/identity/core/notify.ts';
import { presumeSent, queueMessage } from '#server/messaging/core/queue-message.ts';
import type { Proceeds } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { creditByWallet, giverToCount } from '../core/credit-gift.ts';
import {
  composeGiftMessage,
  contactOf,
  giftNotice,
  messagePurposeOf,
} from '../core/gift-messages.ts';
import {
  getGiftWithLines,
  postGiftEntry,
  publishGiftChange,
  updateGift,
  type GiftWithLines,
} from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';

/** Fees are shared over the offering types, so that each type's net can be told. */
function ledgerLinesOf(
  { gift, lines }: GiftWithLines,
  payment: Payment,
  proceeds: Proceeds,
): Line[] {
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
  passOn: (tx: LocalContext, gift: Gift) => Promise<void>,
): Promise<void> {
  const { id, churchId } = payment;
  const before = await getGiftWithLines(tx.db, id);
  const { accountId } = before.gift;
  const wantsSms = accountId === null || (await getAccount(tx.db, accountId)).noticesBySms;
  const postedAt = tx.clock.now();
  const giftDay = dayIn(proceeds.paidAt, before.church.timeZone);
  // What was lost goes back into the day on which the church first saw it.
  const postedDay = proceeds.recovered
    ? await openDayFor(tx.db, churchId, giftDay)
    : dayIn(postedAt, before.church.timeZone);
  const wallet = before.gift.anonymous ? null : proceeds.phone;
  const gift = await updateGift(tx, id, {
    ...(wallet !== null && (await creditByWallet(tx, before.gift, wallet))),
    wallet,
    postedDay,
    status: 'success',
    method: proceeds.method,
    channel: proceeds.confirmedByPhone ? 'ussd' : 'app',
    receivedAt: proceeds.paidAt,
    giftDay,
    // Whoever dialled has no data, and learns only by SMS that it is paid.
    receiptPhone: proceeds.confirmedByPhone
      ? proceeds.phone
      : (before.gift.receiptPhone ?? (wantsSms ? proceeds.phone : null)),
    remindAt: null,
  });
  const whole = { ...before, gift };

  const contact = contactOf(tx, gift);
  if (contact) await queueMessage(tx, await composeGiftMessage(tx, 'receipt', whole, contact));
  if (proceeds.recovered) await presumeSent(tx, messagePurposeOf('receipt', id));
  else if (accountId !== null) await notify(tx, accountId, 'gift_received', giftNotice(whole));
  await publishGiftChange(tx, gift);
  await passOn(tx, gift);
  await recordAudit(tx, {
    action: 'gift.received',
    subjectId: id,
    churchId,
    before: { status: before.gift.status },
    after: { status: gift.status, paid_minor: proceeds.paidMinor, fee_minor: proceeds.feeMinor },
  });
  const personId = await giverToCount(tx, gift, proceeds.phone);
  // Last, because it locks totals that the church's other gifts also need.
  const lines = ledgerLinesOf(whole, payment, proceeds);
  await postGiftEntry(tx, whole, {
    source: proceeds.source,
    kind: 'gift',
    personId,
    lines,
    postedAt,
    postedDay,
  });
}
