import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { nameIn } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { SwitchField } from '#src/components/switch-field.tsx';
import { usePrerendered } from '#src/lib/use-prerendered.ts';
import { AmountField } from './amount-field.tsx';
import type { GiftDraft } from './gift-draft.ts';
import { chosenType, toggleSplit, type Amounts } from './read-amounts.ts';
import { SplitFields } from './split-fields.tsx';

interface GiftAmountsProps {
  church: PayableChurch;
  draft: GiftDraft;
  givingMinor: number;
  problems: Amounts['problems'];
  onChange: (changes: Partial<GiftDraft>) => void;
}

/** Whether pills with these words take two rows at most. More would push the number off a small phone's screen. */
function fitTwoRows(choices: { label: string }[]): boolean {
  const [letterPx, framePx, roomPx] = [8, 32, 560];
  return sum(choices.map(({ label }) => label.length * letterPx + framePx)) <= roomPx;
}

function TypeField({
  church,
  draft,
  onChange,
}: Pick<GiftAmountsProps, 'church' | 'draft' | 'onChange'>): ReactElement {
  const { t, i18n } = useTranslation();
  const label = t('give.offering_type');
  const field = {
    name: 'type',
    value: chosenType(draft, church)?._id ?? '',
    choices: church.offering_types.map(({ _id, names }) => ({
      value: _id,
      label: nameIn(names, i18n.language),
    })),
    onChange: (typeId: string) => onChange({ typeId }),
  };
  return fitTwoRows(field.choices) ? (
    <ChoiceField legend={label} look="pills" {...field} />
  ) : (
    <SelectField label={label} {...field} />
  );
}

/** One amount and its type. It makes way while `SplitAmounts`, in the same form, is switched on. */
export function SingleAmount({
  church,
  draft,
  problems,
  onChange,
}: GiftAmountsProps): ReactElement | null {
  if (!usePrerendered() && draft.parts) return null;
  return (
    <div className="flex flex-col gap-3 in-[form:has([name=split]:checked)]:hidden">
      <AmountField
        value={draft.amount}
        currency={church.currency}
        problem={draft.parts ? undefined : problems.total}
        onChange={(amount) => onChange({ amount })}
      />
      <TypeField church={church} draft={draft} onChange={onChange} />
    </div>
  );
}

/** A switch, and under it an amount for each type. */
export function SplitAmounts({
  church,
  draft,
  givingMinor,
  problems,
  onChange,
}: GiftAmountsProps): ReactElement | null {
  const { t } = useTranslation();
  const prerendered = usePrerendered();
  const { parts } = draft;
  if (!parts && church.offering_types.length < 2) return null;
  return (
    <div className="group/split card px-4 py-2">
      <SwitchField
        name="split"
        label={t('give.split')}
        hint={t('give.split_hint')}
        checked={parts !== null}
        onChange={() => onChange(toggleSplit(t, draft, church))}
      />
      {(parts ?? prerendered) && (
        <div className="py-2 group-has-[[name=split]:not(:checked)]/split:hidden">
          <SplitFields
            church={church}
            parts={parts ?? {}}
            givingMinor={givingMinor}
            problems={parts ? problems : {}}
            onChange={(changed) => onChange({ parts: changed })}
          />
        </div>
      )}
    </div>
  );
}
