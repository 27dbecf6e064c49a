import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { dayIn } from '#common/platform/days.ts';
import { addMs } from '#common/platform/durations.ts';
import type { Language } from '#common/platform/languages.ts';
import { getPayableChurch, placeNow } from '#server/churches/core/find-church.ts';
import { chosenContact } from '#server/identity/core/contact.ts';
import type { Account } from '#server/identity/core/tables/accounts.ts';
import { addPerson } from '#server/members/core/people.ts';
import { resolveAttemptTerms, type PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { openPayment } from '#server/payments/core/open-payment.ts';
import { cancelPayment, type Held } from '#server/payments/core/payment-store.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { addRow } from '#server/platform/db/row-queries.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { publishGiftChange, findBarredGift, giftPath } from '../core/gift-store.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';
import { assertTitheMonths } from '../core/tithe-months.ts';
import { digestGiftTerms, referenceOfGiftId, withTitheMonths } from './gift-identity.ts';
import { priceGift } from './price-gift.ts';
import { addLines, addSiblings, columnsOfPart, partsOfRequest, sharingOf } from './record-parts.ts';
import { REMIND_AFTER_MS } from './remind-givers.ts';

/** Where a gift comes from, beyond what its request says. */
interface Origin {
  /** The member who makes it. */
  account?: Account;
  language: Language;
  paymentRequest: PaymentRequest;
  planId?: string;
  /** In place of the one that follows from its `gift_id`. */
  reference?: string;
  /** Set for a gift that an outbox holds, whether it was sent from there or dialled. */
  dialCorrelationId?: number;
}

/** A member who names no other place gets the receipt at their own confirmed address or number. */
function ownContact(
  { giver }: ParsedGiftRequest,
  account: Account | undefined,
): Pick<Account, 'email' | 'phone'> {
  if (!account || giver?.phone || giver?.email) return { email: null, phone: null };
  return {
    email: chosenContact(account, 'email')?.recipient ?? null,
    phone: chosenContact(account, 'sms')?.recipient ?? null,
  };
}

export interface Recorded {
  gift: Gift;
  /** Its payment and attempt as they now stand. Left out if it was cancelled before it arrived. */
  opened?: Held;
}

/** Checks and stores a gift that we have not seen before, with its payment at rest. */
export async function recordGift(
  tx: PaymentTx,
  request: ParsedGiftRequest,
  { account, language, paymentRequest, planId, dialCorrelationId, ...origin }: Origin,
): Promise<Recorded> {
  const { db, ids } = tx;
  const now = tx.clock.now();
  const { giver = {}, currency, anonymous } = request;
  const { confirmedByPhone: dialled = false } = paymentRequest;
  const church = await getPayableChurch(db, request.church_id);
  const price = await priceGift(db, church, request);
  assertTitheMonths(request.tithe_months, dayIn(now, church.timeZone), 'tithe_months');
  const method = await resolveAttemptTerms(tx, currency, paymentRequest);
  const own = ownContact(request, account);
  const phone = giver.phone ? readPhone(giver.phone, 'giver.phone') : own.phone;
  const email = giver.email ? readEmail(giver.email, 'giver.email') : own.email;

  const parts = await partsOfRequest(db, church.id, request, account?.personId);
  const first = onlyRow(parts);
  const guest = anonymous ? {} : { name: giver.name || null, phone: phone ?? method.phone, email };
  const personId = account?.personId ?? (await addPerson(tx, { kind: 'guest', ...guest }));

  const barred = await findBarredGift(db, 'deviceGiftId', request.gift_id);
  const { id, reference } = barred ?? {
    id: ids.uuid(),
    reference: origin.reference ?? referenceOfGiftId(request.gift_id),
  };
  const gift = await addRow(db, gifts, {
    ...placeNow(church),
    ...columnsOfPart(first),
    ...sharingOf(id, parts),
    coveredFeeMinor: price.coveredFeeMinor,
    id,
    reference,
    deviceGiftId: request.gift_id,
    terms: withTitheMonths(digestGiftTerms(request), request.tithe_months),
    dialCorrelationId,
    awaitsDevice: dialled && dialCorrelationId !== undefined,
    channel: dialled ? 'ussd' : 'app',
    accountId: account?.id,
    ownerId: account?.id,
    planId,
    personId,
    giftDay: dayIn(now, church.timeZone),
    postedDay: dayIn(now, church.timeZone),
    status: 'awaiting_giver',
    currency,
    method: method.method,
    note: request.note || null,
    anonymous,
    language: request.language ?? language,
    receiptPhone: phone,
    receiptEmail: email,
    remindAt: addMs(now, REMIND_AFTER_MS.absent),
    tappedAt: paymentRequest.tappedAt,
    changedAt: now,
    createdAt: now,
  });
  await addLines(db, id, first);
  await addSiblings(tx, gift, parts.slice(1));

  const totalMinor = price.givingMinor + price.coveredFeeMinor;
  const payment = {
    id,
    purpose: 'gift' as const,
    reference,
    churchId: church.id,
    personId,
    amountMinor: totalMinor,
    currency,
    payerEmail: email,
    returnPath: giftPath(reference),
    attemptNumber: request.attempt,
  };
  const opened = await openPayment(tx, payment, method);
  if (account) await publishGiftChange(tx, gift);
  await recordAudit(tx, {
    action: 'gift.made',
    subjectId: id,
    churchId: church.id,
    personId,
    address: (!dialled && paymentRequest.address) || null,
    after: {
      lines: allLinesOf(request),
      tithe_months: first.titheMonths ?? undefined,
      total_minor: totalMinor,
      currency,
      channel: dialled ? 'ussd' : undefined,
    },
  });
  if (!barred) return { gift, opened };
  await cancelPayment(tx, id, 'cancelled_by_giver');
  return { gift };
}
