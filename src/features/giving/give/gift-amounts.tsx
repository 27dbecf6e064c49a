import { Split, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { AmountField } from './amount-field.tsx';
import type { GiftDraft } from './gift-draft.ts';
import { chosenType, type Amounts } from './read-amounts.ts';
import { SplitFields } from './split-fields.tsx';

interface GiftAmountsProps {
  church: PayableChurch;
  draft: GiftDraft;
  givingMinor: number;
  problems: Amounts['problems'];
  onChange: (changes: Partial<GiftDraft>) => void;
}

const TOGGLE = '-my-2 self-start text-sm';

/** How much, and for what: one amount and a type, or an amount for each type. */
export function GiftAmounts({
  church,
  draft,
  givingMinor,
  problems,
  onChange,
}: GiftAmountsProps): ReactElement {
  const { t, i18n } = useTranslation();
  const { currency, offering_types: types } = church;
  const typeId = chosenType(draft, church)?._id ?? '';
  const { parts } = draft;
  const total = givingMinor > 0 ? formatAmount(givingMinor, currency) : '';
  return (
    <>
      {parts ? (
        <SplitFields
          {...{ church, parts, givingMinor, problems }}
          onChange={(changed) => onChange({ parts: changed })}
        />
      ) : (
        <>
          <AmountField
            value={draft.amount}
            currency={currency}
            problem={problems.total}
            onChange={(amount) => onChange({ amount })}
          />
          <ChoiceField
            legend={t('give.offering_type')}
            value={typeId}
            choices={types.map(({ _id, names }) => ({
              value: _id,
              label: nameIn(names, i18n.language),
            }))}
            onChange={(chosen) => onChange({ typeId: chosen })}
          />
        </>
      )}
      {types.length > 1 && (
        <Button
          look="quiet"
          icon={parts ? Undo2 : Split}
          className={TOGGLE}
          onClick={() =>
            onChange(parts ? { parts: null, amount: total } : { parts: { [typeId]: draft.amount } })
          }
        >
          {t(parts ? 'give.unsplit' : 'give.split')}
        </Button>
      )}
    </>
  );
}
