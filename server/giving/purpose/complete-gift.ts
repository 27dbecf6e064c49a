import { dayIn } from '#common/platform/days.ts';
import { sum } from '#common/platform/money/split.ts';
import { openDayFor } from '#server/books/core/closings.ts';
import { asPartsOf } from '#server/books/core/entry-parts.ts';
import {
  credit,
  debit,
  postEntries,
  type Entry,
  type Line,
} from '#server/books/core/post-entry.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { notify } from '#server/identity/core/notify.ts';
import { subscriptionsOf } from '#server/identity/core/subscriptions.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { presumeSent, queueMessage } from '#server/messaging/core/queue-message.ts';
import type { Proceeds } from '#server/payments/core/purpose.ts';
import type { Attempt, Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { readAhead } from '#server/platform/db/lookup.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { creditByWallet, findAnswerAbout, giverToCount } from '../core/credit-gift.ts';
import {
  composeGiftMessage,
  contactOf,
  giftNotice,
  messagePurposeOf,
  payerOf,
} from '../core/gift-messages.ts';
import {
  getGiftWithLines,
  giftEntry,
  type GiftPart,
  publishGiftChange,
  readLineRows,
  updateGift,
  type GiftWithLines,
} from '../core/gift-store.ts';
import { accountsLinkedTo } from '../core/gift-visibility.ts';
import { givingMinorOf, isFirstPart, partsOf, shareOverLines } from '../core/shared-payment.ts';
import type { Gift } from '../core/tables/gifts.ts';

/** Fees are shared over the lines of all that a payment pays, so that each gift's and each type's net can be told. */
function ledgerLinesOf(
  whole: GiftWithLines,
  { gift, lines }: GiftPart,
  payment: Payment,
  { paidMinor, feeMinor }: Proceeds,
): Line[] {
  const byType = (account: Line['account'], totalMinor: number): Line[] => {
    const shareOf = shareOverLines(partsOf(whole), totalMinor);
    return lines.map((line) => debit(account, shareOf(line), line.offeringTypeId));
  };
  const fees = [
    ...byType('gateway_fees', feeMinor),
    ...byType('platform_fees', payment.platformShareMinor),
  ];
  const coveredMinor = isFirstPart(gift) ? paidMinor - givingMinorOf(whole) : 0;
  const feesMinor = sum(fees.map((line) => line.amountMinor));
  return [
    debit('gateway_balance', gift.givingMinor + coveredMinor - feesMinor),
    ...fees,
    ...lines.map((line) => credit('giving', line.amountMinor, line.offeringTypeId)),
    credit('covered_fees', coveredMinor),
  ];
}

/** Begins the lookups that `completeGift` makes for any gift. */
export function readsToComplete(
  tx: LocalContext,
  { paymentId, phone }: Attempt,
): Promise<unknown>[] {
  return [readLineRows(tx.db, paymentId), findAnswerAbout(tx, paymentId, phone)];
}

/** Begins those that it makes for a member's. */
function readsOfMember(tx: LocalContext, gift: Gift): Promise<unknown>[] {
  const { db } = tx;
  const { accountId, entryId } = gift;
  return [
    ...(accountId === null ? [] : [getAccount(db, accountId), subscriptionsOf(tx, accountId)]),
    ...(entryId === null
      ? []
      : [
          findRow(db, rollEntries, rollEntries.id, entryId),
          accountsLinkedTo(tx, [entryId]),
          payerOf(db, gift),
        ]),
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
  await readAhead(tx.db, () => readsOfMember(tx, before.gift));
  const wantsSms = accountId === null || (await getAccount(tx.db, accountId)).noticesBySms;
  const postedAt = tx.clock.now();
  const giftDay = dayIn(proceeds.paidAt, before.church.timeZone);
  // What was lost goes back into the day on which the church first saw it.
  const postedDay = proceeds.recovered
    ? await openDayFor(tx.db, churchId, giftDay)
    : dayIn(postedAt, before.church.timeZone);
  // A wallet says who paid, and so nothing about a gift that is for someone else.
  const wallet = before.gift.anonymous || before.gift.givenFor !== null ? null : proceeds.phone;
  const paid: Partial<Gift> = {
    postedDay,
    status: 'success',
    method: proceeds.method,
    channel: proceeds.confirmedByPhone ? 'ussd' : 'app',
    receivedAt: proceeds.paidAt,
    giftDay,
  };
  const gift = await updateGift(tx, id, {
    ...(wallet !== null && (await creditByWallet(tx, before.gift, wallet))),
    ...paid,
    wallet,
    // Whoever dialled has no data, and learns only by SMS that it is paid.
    receiptPhone: proceeds.confirmedByPhone
      ? proceeds.phone
      : (before.gift.receiptPhone ?? (wantsSms ? proceeds.phone : null)),
    remindAt: null,
  });
  const siblings: GiftPart[] = [];
  for (const sibling of before.siblings)
    siblings.push({ ...sibling, gift: await updateGift(tx, sibling.gift.id, paid) });
  const whole = { ...before, gift, siblings };

  const contact = contactOf(tx, gift);
  if (contact) await queueMessage(tx, await composeGiftMessage(tx, 'receipt', whole, contact));
  if (proceeds.recovered) await presumeSent(tx, messagePurposeOf('receipt', id));
  else if (accountId !== null) await notify(tx, accountId, 'gift_received', giftNotice(whole));
  for (const part of partsOf(whole)) await publishGiftChange(tx, part.gift);
  await passOn(tx, gift);
  await recordAudit(tx, {
    action: 'gift.received',
    subjectId: id,
    churchId,
    before: { status: before.gift.status },
    after: { status: gift.status, paid_minor: proceeds.paidMinor, fee_minor: proceeds.feeMinor },
  });
  const entries: Entry[] = [];
  for (const part of partsOf(whole)) {
    const personId = await giverToCount(tx, part.gift, proceeds.phone);
    const lines = ledgerLinesOf(whole, part, payment, proceeds);
    const facts = { source: proceeds.source, personId, lines, postedAt, postedDay };
    entries.push(giftEntry({ ...whole, ...part }, { ...facts, kind: 'gift' }));
  }
  // Last, because it locks totals that the church's other gifts also need.
  await postEntries(tx, asPartsOf(id, entries));
}
