import type { TFunction } from 'i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { describeMethod, shownMethod } from '#src/features/payments/describe-method.ts';
import { session } from '#src/offline/current-session.ts';
import type { GiftDraft } from './gift-draft.ts';
import type { MonthChoice } from './list-months.ts';
import type { ReadForm } from './read-gift-form.ts';

/** The form's texts that follow what is typed. */
export type FormTexts = Record<'action' | 'method' | 'total' | 'fee' | 'giver' | 'months', string>;

/** A phone may be shared, so what is remembered must show even while it is folded away. */
function describeGiver(t: TFunction, draft: GiftDraft): string {
  // A signed-in member's gift is theirs, whatever name or number was typed.
  const member = session.get()?.user;
  const named = member ? [member.name] : [draft.name, draft.memberNumber];
  const who = draft.anonymous ? [t('give.anonymous')] : named;
  return [...who, draft.note].filter((text) => text.trim()).join(' · ') || t('give.details_hint');
}

export function describeForm(
  t: TFunction,
  draft: GiftDraft,
  { currency, fee_basis_points: feeBasisPoints }: PayableChurch,
  { amounts, totalMinor, gift }: ReadForm,
  months: MonthChoice[],
): FormTexts {
  const amountKnown = Object.keys(amounts.problems).length === 0;
  const monthNames = [...draft.months].sort().map((chosen) => {
    const name = months.find(({ month }) => month === chosen)?.name;
    return name ? `${name} ${chosen.slice(0, 4)}` : chosen;
  });
  return {
    action: amountKnown
      ? t('give.submit', { amount: formatMoney(totalMinor, currency) })
      : t('give.title'),
    method: gift ? describeMethod(t, shownMethod(gift.method, gift.cardLabel)) : '',
    total: formatMoney(amounts.givingMinor, currency),
    fee: amountKnown
      ? t('give.cover_fee_amount', { fee: formatMoney(amounts.feeMinor, currency) })
      : t('give.cover_fee_hint', { percent: Math.round(feeBasisPoints / 10) / 10 }),
    giver: describeGiver(t, draft),
    months: monthNames.join(', ') || t('give.months_hint'),
  };
}
