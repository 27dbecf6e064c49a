import type { MethodInput, ParsedGiftRequest } from '#common/api/giving.ts';
import type { User } from '#common/api/user.ts';
import { dayIn } from '#common/days.ts';
import { addMs } from '#common/durations.ts';
import { onlyRow } from '../../db/database.ts';
import type { Caller } from '../../http/route.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { getPayableChurch, placeOf } from '../churches/find-church.ts';
import { cancelPayment } from '../payments/cancel-payment.ts';
import { openPayment } from '../payments/open-payment.ts';
import { readMethod } from '../payments/payment-method.ts';
import type { PaymentTx } from '../payments/purpose.ts';
import { addPerson, findByMemberNumber } from '../people/people.ts';
import { readEmail, readPhone } from '../people/read-contact.ts';
import { findBarred, giftPath } from './gift-store.ts';
import { termsOf } from './gift-terms.ts';
import { priceGift } from './price-gift.ts';
import { REMIND_AFTER_MS } from './remind-givers.ts';
import { giftLines, gifts, type Gift } from './tables.ts';

export type AttendedRequest = ParsedGiftRequest & { method: MethodInput };

/** A device's clock can say anything. Outside these years, it says nothing worth keeping. */
function readTappedAt(tappedAt: string | undefined): Date | null {
  return tappedAt !== undefined && /^(?:19[7-9]|2\d\d)\d-/u.test(tappedAt)
    ? new Date(tappedAt)
    : null;
}

/** A member who names no other place gets the receipt at their own confirmed address or number. */
function ownContact(
  { giver }: ParsedGiftRequest,
  user: User | undefined,
): Pick<User, 'email' | 'phone'> {
  if (!user || giver?.phone || giver?.email) return { email: null, phone: null };
  const { email_verified, phone_verified } = user.meta;
  return { email: email_verified ? user.email : null, phone: phone_verified ? user.phone : null };
}

/** Checks and stores a gift that we have not seen before, with its payment at rest. */
export async function recordGift(
  tx: PaymentTx,
  request: AttendedRequest,
  caller: Caller,
): Promise<Gift> {
  const { db, ids } = tx;
  const now = tx.clock.now();
  const { giver = {}, currency, anonymous } = request;
  const church = await getPayableChurch(db, request.church_id);
  const price = await priceGift(db, church, request);
  const method = readMethod(request.method, currency);
  const { principal } = caller;
  const own = ownContact(request, principal?.user);
  const phone = giver.phone ? readPhone(giver.phone, 'giver.phone') : own.phone;
  const email = giver.email ? readEmail(giver.email, 'giver.email') : own.email;

  const memberNumber = giver.member_number || null;
  const member =
    principal?.personId ??
    (memberNumber && (await findByMemberNumber(db, church.id, memberNumber)));
  const guest = anonymous ? {} : { name: giver.name || null, phone: phone ?? method.phone, email };
  const personId = member || (await addPerson(tx, { kind: 'guest', ...guest }));

  const barred = await findBarred(db, 'deviceGiftId', request.gift_id);
  const { id, reference } = barred ?? { id: ids.uuid(), reference: ids.reference() };
  const gift = onlyRow(
    await db
      .insert(gifts)
      .values({
        ...(await placeOf(db, church.id)),
        ...price,
        id,
        reference,
        deviceGiftId: request.gift_id,
        terms: termsOf(request),
        accountId: principal?.user._id,
        personId,
        giftDay: dayIn(now, church.timeZone),
        status: 'awaiting_giver',
        currency,
        method: method.method,
        note: request.note || null,
        anonymous,
        memberNumber,
        language: request.language ?? caller.language,
        receiptPhone: phone,
        receiptEmail: email,
        remindAt: addMs(now, REMIND_AFTER_MS.absent),
        tappedAt: readTappedAt(request.tapped_at),
        createdAt: now,
      })
      .returning(),
  );
  await db.insert(giftLines).values(
    request.lines.map((line, position) => ({
      giftId: id,
      position,
      offeringTypeId: line.offering_type_id,
      amountMinor: line.amount_minor,
    })),
  );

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
  await openPayment(tx, payment, method, caller.address);
  await recordAudit(tx, {
    action: 'gift.made',
    subjectId: id,
    churchId: church.id,
    personId,
    address: caller.address,
    after: { lines: request.lines, total_minor: totalMinor, currency },
  });
  if (barred) await cancelPayment(tx, id, 'cancelled_by_giver');
  return gift;
}
