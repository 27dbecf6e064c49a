import type { GiftDetails, ShownOther } from '#common/giving/api/giving.ts';
import type { Transaction } from '#common/giving/api/member.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { GiftPart, GiftWithLines, NamedLine } from './gift-store.ts';
import type { LoadedGift } from './load-gifts.ts';

// What every audience sees of a gift. Whatever could name its giver is added by that audience's own presenter.

type BaseGift = Pick<
  GiftDetails,
  'church' | 'lines' | 'tithe_months' | 'covered_fee_minor' | 'gift_day' | 'received_at'
>;
type ListedGift = Omit<
  Transaction,
  'given_minor' | 'method' | 'note' | 'others' | 'made_elsewhere' | 'recurring_id'
>;

export function showChurch({ id, name, code, timeZone }: Church): GiftDetails['church'] {
  return { _id: id, name, code, time_zone: timeZone };
}

function showLine({ offeringTypeId, names, amountMinor }: NamedLine): BaseGift['lines'][number] {
  return { offering_type_id: offeringTypeId, names, amount_minor: amountMinor };
}

function showRefundableLine(line: NamedLine): ShownOther['lines'][number] {
  return { ...showLine(line), refunded_minor: line.refundedMinor };
}

/** For the payer alone. It repeats what they said, and never whom the church credits. */
export function showOthers(others: GiftPart[]): ShownOther[] | undefined {
  if (others.length === 0) return undefined;
  return others.map(({ gift: { givenFor, memberNumber }, lines }) => ({
    member_id: givenFor?.memberId,
    member_number: memberNumber ?? undefined,
    name: givenFor?.name,
    lines: lines.map(showRefundableLine),
  }));
}

export function showGift({ gift, church, lines }: GiftWithLines): BaseGift {
  return {
    church: showChurch(church),
    lines: lines.map(showLine),
    tithe_months: gift.titheMonths ?? undefined,
    covered_fee_minor: gift.coveredFeeMinor,
    gift_day: gift.giftDay,
    received_at: gift.receivedAt?.toISOString(),
  };
}

/** What a member's history and a church's list share. */
export function showListedGift(loaded: LoadedGift): ListedGift {
  const { gift, lines, payment } = loaded;
  return {
    ...showGift(loaded),
    _id: gift.id,
    reference: gift.reference,
    status: gift.status,
    reason: payment?.reason ?? undefined,
    total_minor: loaded.totalMinor,
    currency: gift.currency,
    lines: lines.map(showRefundableLine),
    refunded_minor: loaded.refundedMinor,
    anonymous: gift.anonymous,
    created_at: gift.createdAt.toISOString(),
  };
}
