import { isDirect, isPartlyRefunded, type GiftStatus } from '#common/giving/gifts.ts';
import { nameIn, type Language } from '#common/platform/languages.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { NETWORK_NAMES } from '#common/platform/phone.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';
import type { GiftWithLines } from './gift-store.ts';
import type { Seen } from './gift-views.ts';
import type { LoadedGift } from './load-gifts.ts';
import type { Gift } from './tables/gifts.ts';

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

/** Someone whom a payment covered, as its payer named them. */
export function otherLabel(t: Translate, { givenFor, memberNumber: number }: Gift): string {
  const byNumber = number === null ? undefined : t('documents.member_numbered', { number });
  if (givenFor?.name && byNumber) return `${givenFor.name} (${byNumber})`;
  return givenFor?.name ?? byNumber ?? t('documents.another_member');
}

/** Each line with its amount: `Tithe`, and for another person `Tithe for Kwame Mensah`. */
export function labelledLines(
  { lines, others }: Seen<GiftWithLines>,
  language: Language,
  nameOf: typeof otherLabel = otherLabel,
): [label: string, amountMinor: number][] {
  const t = translatorFor(language);
  return [{ gift: null, lines }, ...others].flatMap(({ gift, lines: own }) =>
    own.map(({ names, amountMinor }): [string, number] => {
      const type = nameIn(names, language);
      return [gift ? t('documents.type_for', { type, name: nameOf(t, gift) }) : type, amountMinor];
    }),
  );
}

/** `Tithe`, or for a gift that is split `Tithe 70.00; Missions 30.00`. */
export function offeringTypesLabel(seen: Seen, language: Language): string {
  const lines = labelledLines(seen, language);
  return lines
    .map(([label, minor]) =>
      lines.length > 1 ? `${label} ${formatAmount(minor, seen.gift.currency)}` : label,
    )
    .join('; ');
}
