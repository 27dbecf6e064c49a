import { isDirect, isPartlyRefunded, type GiftStatus } from '#common/gifts.ts';
import { nameIn, type Language } from '#common/languages.ts';
import { formatAmount } from '#common/money/format-money.ts';
import { NETWORK_NAMES } from '#common/phone.ts';
import type { Translate } from '../messages/translate.ts';
import type { WholeGift } from './gift-store.ts';
import type { LoadedGift } from './load-gifts.ts';

/** How a gift was paid, for a document. */
export function methodInWords(t: Translate, { method }: LoadedGift): string {
  const { kind, network, phone_masked: phone, card } = method;
  const detail = network && phone ? `${NETWORK_NAMES[network]} ${phone}` : card;
  return [t(`documents.method_${kind}`), detail].filter(Boolean).join(', ');
}

/** Cash is never paid back by us. Its count is reversed. */
export function statusInWords(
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
export function typesInWords({ gift, lines }: WholeGift, language: Language): string {
  return lines
    .map(
      (line) =>
        nameIn(line.names, language) +
        (lines.length > 1 ? ` ${formatAmount(line.amountMinor, gift.currency)}` : ''),
    )
    .join('; ');
}
