import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AnswerValue } from '#common/events/answers.ts';
import type { EventField } from '#common/events/api/events.ts';
import { CheckList } from '#src/components/check-list.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { TextField } from '#src/components/text-field.tsx';

const MOST_CHIPS = 4;

/** A number is kept as it is typed, until it is read. */
export function readAnswer(
  { type }: EventField,
  typed: AnswerValue | undefined,
): AnswerValue | undefined {
  if (typeof typed !== 'string') return typed;
  const text = typed.trim();
  // `1,500` can be read two ways, and so is not read as a number at all.
  return type === 'number' && /^-?\d+(?:[.,](?:\d{1,2}|\d{4,}))?$/u.test(text)
    ? Number(text.replace(',', '.'))
    : text;
}

interface AnswerFieldProps {
  field: EventField;
  value: AnswerValue | undefined;
  problem?: string;
  onChange: (value: AnswerValue) => void;
}

export function AnswerField({ field, value, problem, onChange }: AnswerFieldProps): ReactElement {
  const { t } = useTranslation();
  const { type, required, max_length: maxLength, max_selections: most } = field;
  const label = required ? field.label : t('events.optional', { label: field.label });
  const choices = field.options.map((option) => ({ value: option, label: option }));
  const text = typeof value === 'string' ? value : '';
  const unanswered = required ? [] : [{ value: '', label: t('events.no_answer') }];

  if (type === 'yes_no') {
    const words = (['yes', 'no'] as const).map((word) => ({
      value: word,
      label: t(`events.${word}`),
    }));
    const chosen = typeof value === 'boolean' ? words[Number(!value)]?.value : undefined;
    return (
      <ChoiceField
        legend={label}
        columns={2}
        choices={words}
        value={chosen}
        problem={problem}
        onChange={(word) => onChange(word === 'yes')}
      />
    );
  }
  if (type === 'multiple_choice') {
    const ticked = Array.isArray(value) ? value.filter((each) => field.options.includes(each)) : [];
    return (
      <CheckList
        legend={most > 0 ? `${label} · ${t('events.choose_up_to', { most })}` : label}
        choices={choices}
        value={ticked}
        problem={problem}
        onChange={onChange}
      />
    );
  }
  if (type === 'choice') {
    const common = { value: text, problem, onChange };
    return required && choices.length <= MOST_CHIPS ? (
      <ChoiceField {...common} legend={label} choices={choices} />
    ) : (
      <SelectField
        {...common}
        label={label}
        choices={[...(required ? [{ value: '', label: '' }] : unanswered), ...choices]}
      />
    );
  }
  return (
    <TextField
      label={label}
      type={type === 'date' ? 'date' : 'text'}
      inputMode={type === 'number' ? 'decimal' : undefined}
      hint={
        maxLength > 0
          ? t('events.characters', { used: Array.from(text).length, most: maxLength })
          : undefined
      }
      autoComplete="off"
      value={text}
      problem={problem}
      onChange={onChange}
    />
  );
}
