import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { getAccount } from '#server/identity/core/account-store.ts';
import { findByMemberNumber, findLinkedEntry } from '#server/members/core/find-entry.ts';
import { people } from '#server/members/core/tables/people.ts';
import { readsForAbuseLimits } from '#server/payments/core/abuse-limits.ts';
import { resolveAttemptTerms, type PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { draftOf } from '#server/platform/db/draft.ts';
import { readAhead } from '#server/platform/db/lookup.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { isRecovering } from '#server/platform/installation/recovering.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import type { Caller } from '#server/platform/principal.ts';
import { dialCorrelationIdOf, findBarredGift, findGift, readDialLock } from '../core/gift-store.ts';
import { titheMonthsToStore } from '../core/tithe-months.ts';
import { findDialled } from './adopt-gift.ts';

/** Reads in one statement all that recording a new gift asks for. It decides nothing: what it misses is only read later. */
export async function readAheadOfGift(
  tx: LocalContext,
  request: ParsedGiftRequest,
  paymentRequest: PaymentRequest,
  { principal }: Caller,
): Promise<void> {
  const { db } = tx;
  if (!draftOf(db)) return;
  const { gift_id: deviceGiftId, church_id: churchId, giver, lines } = request;
  const dialCorrelationId = dialCorrelationIdOf(deviceGiftId);
  const typeIds = lines.map((line) => line.offering_type_id);
  const terms = await resolveAttemptTerms(tx, request.currency, paymentRequest);
  await readAhead(db, () => [
    isRecovering(db),
    readDialLock(db, dialCorrelationId),
    findGift(db, deviceGiftId),
    findDialled(db, dialCorrelationId),
    findBarredGift(db, 'deviceGiftId', deviceGiftId),
    getChurch(db, churchId),
    acceptedTypes(db, churchId, 'en'),
    readSetting(db, 'fees'),
    titheMonthsToStore(db, request.tithe_months, typeIds),
    giver?.member_number && findByMemberNumber(db, churchId, giver.member_number),
    ...readsForAbuseLimits(tx, terms),
    ...(principal
      ? [
          getAccount(db, principal.user._id),
          findRow(db, people, people.id, principal.personId),
          findLinkedEntry(db, churchId, principal.personId),
        ]
      : []),
  ]);
}
