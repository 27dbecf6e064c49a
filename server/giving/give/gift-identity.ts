import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { allLinesOf, keyOfOther } from '#common/giving/others.ts';
import { sumLines } from '#common/platform/money/split.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { recoverIfLost } from '#server/payments/core/recovery/recover-payment.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { referenceFor, uuidFor } from '#server/platform/ids.ts';
import type { Caller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { findGift } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';

/** A digest of what makes a gift that gift. The order of its lines and people does not. */
export function digestGiftTerms(
  request: Pick<
    ParsedGiftRequest,
    'church_id' | 'currency' | 'lines' | 'others' | 'cover_fee' | 'recurring'
  >,
): string {
  const { church_id, currency, lines, others = [], cover_fee, recurring } = request;
  const repeats = recurring ? [recurring.frequency, recurring.start_day, recurring.end_day] : [];
  const partsOf = (some: typeof lines): string[] =>
    some.map((line) => `${line.offering_type_id}=${line.amount_minor}`).sort();
  const covered = others
    .map((other) => JSON.stringify([keyOfOther(other), partsOf(other.lines)]))
    .sort();
  return digest(
    JSON.stringify([church_id, currency, partsOf(lines), cover_fee, ...repeats, ...covered]),
  );
}

/** The months are added apart, since a dial string has no room for them and they follow from the device. */
export function withTitheMonths(terms: string, months: string[] | undefined): string {
  return months?.length ? digest(JSON.stringify([terms, months.toSorted()])) : terms;
}

export function assertSameCaller(gift: Gift, { principal }: Caller): void {
  if (gift.accountId !== (principal?.user._id ?? null))
    throw new ApiError('gift_conflict', { field: 'gift_id' });
}

export function assertSameTerms(gift: Gift, request: ParsedGiftRequest): void {
  const shownMinor = request.total_minor ?? Infinity;
  if (
    gift.terms !== withTitheMonths(digestGiftTerms(request), request.tithe_months) ||
    sumLines(allLinesOf(request)) + gift.coveredFeeMinor > shownMinor
  ) {
    throw new ApiError('gift_conflict', { field: 'gift_id' });
  }
}

export function referenceOfGiftId(deviceGiftId: string): string {
  return referenceFor('gift', deviceGiftId);
}

/** For a gift that is dialled before its device has sent it. The device's request leads to it too, so a restore loses no way to it. */
export function giftIdOfDial(dialCorrelationId: number, terms: string): string {
  return uuidFor('dialled gift', String(dialCorrelationId), terms);
}

/** Like `recoverIfLost`, for a device's gift. One that was dialled first has a reference of its own. */
export function recoverGiftIfLost(ctx: PaymentContext, deviceGiftId: string): Promise<boolean> {
  return recoverIfLost(
    ctx,
    async () =>
      (await findGift(ctx.db, deviceGiftId))?.reference ?? referenceOfGiftId(deviceGiftId),
  );
}
