import { nameIn, type Language } from '#common/languages.ts';
import { formatAmount } from '#common/money/format-money.ts';
import { NETWORK_NAMES } from '#common/phone.ts';
import type { Translate } from '../messages/translate.ts';
import { showMethod } from '../payments/describe-payment.ts';
import type { WholeGift } from './gift-store.ts';
import type { LoadedGift } from './load-gifts.ts';

/** How a gift was paid, for a document. */
export function methodInWords(t: Translate, { attempt, cardLabel }: LoadedGift): string {
  const { kind, network, phone_masked: phone, card } = showMethod(attempt, cardLabel);
  const detail = network && phone ? `${NETWORK_NAMES[network]} ${phone}` : card;
  return [t(`documents.method_${kind}`), detail].filter(Boolean).join(', ');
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
