import type { TFunction } from 'i18next';
import type { GiftDetails, ShownOther } from '#common/giving/api/giving.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { nameIn } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { sumLines } from '#common/platform/money/split.ts';

type Named = Pick<ShownOther, 'name' | 'member_number'>;
type Covering = Pick<GiftDetails, 'lines' | 'others'>;

export function nameOfOther(t: TFunction, { name, member_number: number }: Named): string {
  if (name && number) return `${name} (${number})`;
  return name ?? (number ? t('gift.member_numbered', { number }) : t('gift.another_member'));
}

/** The offering types of a whole payment, each once. */
export function typesCovered(gift: Covering, language: string): string {
  return [...new Set(allLinesOf(gift).map(({ names }) => nameIn(names, language)))].join(', ');
}

/** `For you and Kwame Mensah`. Undefined if it is all the payer's own. */
export function peopleCovered(
  t: TFunction,
  { lines, others = [] }: Covering,
  language: string,
): string | undefined {
  if (others.length === 0) return undefined;
  const names = others.map((other) => nameOfOther(t, other));
  const people = lines.length > 0 ? [t('gift.you'), ...names] : names;
  return t('gift.for_people', { people: new Intl.ListFormat(language).format(people) });
}

/** A receipt's row for each line: `Tithe`, and for another person `Tithe for Kwame Mensah`. */
export function lineFacts(
  t: TFunction,
  { lines, others = [], currency }: Covering & { currency: Currency },
  language: string,
): [label: string, amount: string][] {
  return [{ lines }, ...others].flatMap((part, index) =>
    part.lines.map(({ names, amount_minor }): [string, string] => {
      const type = nameIn(names, language);
      const other = others[index - 1];
      const label = other ? t('gift.type_for', { type, name: nameOfOther(t, other) }) : type;
      return [label, formatMoney(amount_minor, currency)];
    }),
  );
}

/** `Kwame Mensah: 30.00 · member 114: 10.00`. */
export function amountsByPerson(
  t: TFunction,
  others: (Named & Pick<GiftDetails, 'lines'>)[],
  currency: Currency,
): string {
  return others
    .map((other) => `${nameOfOther(t, other)}: ${formatAmount(sumLines(other.lines), currency)}`)
    .join(' · ');
}
