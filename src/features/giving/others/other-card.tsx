import { Plus, X } from 'lucide-react';
import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { MAX_LINES, MAX_MEMBER_NUMBER_LENGTH, MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { inputClass, TextField } from '#src/components/text-field.tsx';
import { AmountNote } from '../give/amount-note.tsx';
import { chosenType, type AmountProblem } from '../give/read-amounts.ts';
import type { OtherDraft } from './others-draft.ts';
import type { OtherProblems } from './read-others.ts';

type Line = OtherDraft['lines'][number];

interface LineFieldsProps {
  church: PayableChurch;
  line: Line;
  /** Whose it is, for a screen reader. */
  name: string;
  problem: AmountProblem | undefined;
  onChange: (line: Line) => void;
}

function LineFields({ church, line, name, problem, onChange }: LineFieldsProps): ReactElement {
  const { t, i18n } = useTranslation();
  const id = useId();
  const { currency } = church;
  const type = (amount: string): void => onChange({ ...line, amount });
  return (
    <div>
      <div className="grid grid-cols-[minmax(0,1fr)_7.5rem] gap-2">
        <select
          aria-label={t('others.type_for', { name })}
          value={chosenType(line, church)?._id}
          onChange={({ target }) => onChange({ ...line, typeId: target.value })}
          className={inputClass(false)}
        >
          {church.offering_types.map(({ _id, names }) => (
            <option key={_id} value={_id}>
              {nameIn(names, i18n.language)}
            </option>
          ))}
        </select>
        <input
          aria-label={t('others.amount_for', { name })}
          inputMode="decimal"
          autoComplete="off"
          maxLength={24}
          placeholder={formatAmount(0, currency)}
          value={line.amount}
          onChange={({ target }) => type(target.value)}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && id}
          className={`${inputClass(problem !== undefined)} text-right font-semibold tabular-nums placeholder:font-normal`}
        />
      </div>
      <AmountNote id={id} problem={problem} currency={currency} onChange={type} />
    </div>
  );
}

interface OtherCardProps {
  church: PayableChurch;
  other: OtherDraft;
  problems: OtherProblems | undefined;
  onChange: (other: OtherDraft) => void;
  onRemove: () => void;
}

/** One person whom the gift covers, with what is given for them. */
export function OtherCard({
  church,
  other,
  problems,
  onChange,
  onRemove,
}: OtherCardProps): ReactElement {
  const { t } = useTranslation();
  const { memberId, memberNumber, lines } = other;
  const name = other.name.trim() || t('others.someone_else');
  const change = (changes: Partial<OtherDraft>): void => onChange({ ...other, ...changes });
  const unused = church.offering_types.find(
    ({ _id }) => !lines.some((line) => line.typeId === _id),
  );
  return (
    <fieldset aria-label={name} className="flex min-w-0 flex-col gap-2 border-b border-line pb-2">
      <div className="-my-2 flex items-center justify-between gap-2">
        <span className="min-w-0 truncate font-semibold">{name}</span>
        <Button
          look="quiet"
          icon={X}
          aria-label={t('others.remove', { name })}
          className="-mr-3 shrink-0"
          onClick={onRemove}
        />
      </div>
      {!memberId && (
        <>
          <TextField
            label={t('others.their_number')}
            autoComplete="off"
            autoCapitalize="characters"
            maxLength={MAX_MEMBER_NUMBER_LENGTH}
            value={memberNumber}
            problem={problems?.number && t(`others.number_${problems.number}`)}
            onChange={(typed) => change({ memberNumber: typed })}
          />
          <TextField
            label={t('others.their_name')}
            hint={t('others.their_name_hint')}
            autoComplete="off"
            maxLength={MAX_NAME_LENGTH}
            value={other.name}
            onChange={(typed) => change({ name: typed })}
          />
        </>
      )}
      {lines.map((line, index) => (
        <LineFields
          // A line has no identity but its place.
          key={String(index)}
          church={church}
          line={line}
          name={name}
          problem={problems?.amounts[index]}
          onChange={(changed) =>
            change({ lines: lines.map((each) => (each === line ? changed : each)) })
          }
        />
      ))}
      {unused && lines.length < MAX_LINES && (
        <Button
          look="quiet"
          icon={Plus}
          className="-my-1 -ml-3 self-start text-sm"
          onClick={() => change({ lines: [...lines, { typeId: unused._id, amount: '' }] })}
        >
          {t('others.another_type')}
        </Button>
      )}
    </fieldset>
  );
}
