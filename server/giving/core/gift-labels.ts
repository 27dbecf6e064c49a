import { isDirect, isPartlyRefunded, type GiftStatus } from '#common/giving/gifts.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { NETWORK_NAMES } from '#common/platform/phone.ts';
import type { Translate } from '#server/platform/i18n/translate.ts';
import type { GiftWithLines } from './gift-store.ts';
import type { LoadedGift } from './load-gifts.ts';

/** How a gift was paid, for a document. */
export function giftMethodLabel(t: Translate, { method }: LoadedGift): string {
  const { kind, network, phone_masked: phone, card } = method;
  const detail = network && phone ? `${NETWORK_NAMES[network]} ${phone}` : card;
  return [t(`documents.method_${kind}`), detail].filter(Boolean).join(', ');
}

/** Cash is never paid back by us. Its count is reversed. */
export function giftStatusLabel(
  t: Translate,
  gift: { status: GiftStatus; refunded_minor: number; method: { kind: string } },
): string {
  const { status, method } = gift;
  if (isPartlyRefunded(gift)) return t('documents.partly_refunded');
  return t(
    status === 'refunded' && isDirect(method.kind)
      ? 'documents.reversed'
      : `documents.status_${status}`,
  );
}

/** `Tithe`, or for a gift that is split `Tithe 70.00; Missions 30.00`. */
export function offeringTypesLabel({ gift, lines }: GiftWithLines, language: Language): string {
  return lines
    .map(
      (line) =>
        nameIn(line.names, language) +
        (lines.length > 1 ? ` ${formatAmount(line.amountMinor, gift.currency)}` : ''),
    )
    .join('; ');
}
