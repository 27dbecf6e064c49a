import type { ChurchWallet } from '#common/churches/api/church-fields.ts';
import { verifyChurch, type PayableChurch } from '#common/churches/api/churches.ts';
import {
  dialString,
  MAX_USSD_LENGTH,
  correlationIdOfDigest,
  typeDigitsOf,
  writeTiedGift,
} from '#common/giving/ussd.ts';
import { sum } from '#common/platform/money/split.ts';
import { GUEST } from '#src/offline/current-session.ts';
import type { GiftSummary, GiftTerms } from '#src/offline/database.ts';
import { urlOf } from '#src/offline/exchange.ts';
import { readCached } from '#src/offline/query-cache.ts';

export interface OfflinePayMethods {
  /** The dial string that pays this very gift. */
  dial: string | null;
  wallet: ChurchWallet | null;
}

/** The form was filled in from this, under the church's code or, from some links, its id. */
async function keptChurch({
  code,
  _id,
}: GiftSummary['church']): Promise<PayableChurch | undefined> {
  for (const id of [code, _id, _id.toUpperCase()]) {
    const kept = await readCached(GUEST, urlOf({ call: verifyChurch, params: { id } }));
    if (kept) return kept.data as PayableChurch;
  }
  return undefined;
}

async function dialStringOf(
  terms: GiftTerms,
  { ussd_code: code, number }: PayableChurch,
): Promise<string | null> {
  // A page on plain HTTP has no digests.
  if (!code || !isSecureContext) return null;
  const { gift_id: giftId, lines, cover_fee: coverFee, total_minor: totalMinor = 0 } = terms;
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(giftId));
  const dial = dialString(
    code,
    writeTiedGift({
      churchNumber: number,
      lines: lines.map((line) => ({
        typeDigits: typeDigitsOf(line.offering_type_id),
        amountMinor: line.amount_minor,
      })),
      feeMinor: coverFee ? totalMinor - sum(lines.map((line) => line.amount_minor)) : null,
      language: terms.language ?? 'en',
      anonymous: terms.anonymous ?? false,
      tie: correlationIdOfDigest(new Uint8Array(digest)),
    }),
  );
  return dial.length <= MAX_USSD_LENGTH ? dial : null;
}

/** Worked out from what is on the device. */
export async function findOfflinePayMethods(
  terms: GiftTerms,
  of: GiftSummary['church'],
): Promise<OfflinePayMethods | undefined> {
  // Neither a dial string nor a transfer to the church's wallet can say whom else a gift is for.
  if (terms.others?.length) return undefined;
  const church = await keptChurch(of);
  return church && { dial: await dialStringOf(terms, church), wallet: church.wallet };
}
