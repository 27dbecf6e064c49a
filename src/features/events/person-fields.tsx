import { useId, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Availability, BedKind, ShownEvent } from '#common/events/api/events.ts';
import { SEXES } from '#common/events/kinds.ts';
import { MAX_LABEL_LENGTH } from '#common/events/limits.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { AnswerField } from './answer-field.tsx';
import type { PersonDraft, PersonProblems } from './booking-draft.ts';
import { formatPrice, freeBedsFor } from './event-labels.ts';

interface PersonFieldsProps {
  event: ShownEvent;
  kinds: Availability['kinds'];
  number: number;
  person: PersonDraft;
  problems: PersonProblems;
  onChange: (changes: Partial<PersonDraft>) => void;
  onRemove?: () => void;
}

const keyOf = (kind: BedKind): string => `${kind.price_minor} ${kind.type}`;

export function PersonFields({
  event,
  kinds,
  number,
  person,
  problems,
  onChange,
  onRemove,
}: PersonFieldsProps): ReactElement {
  const { t } = useTranslation();
  const title = t('events.person', { number });
  const titleId = useId();
  const bedChoices = kinds.map((kind) => {
    const label = `${kind.type} · ${formatPrice(t, kind.price_minor, event.currency)}`;
    return {
      value: keyOf(kind),
      label: freeBedsFor(kind, person.sex) > 0 ? label : `${label} · ${t('events.none_left')}`,
    };
  });
  const chooseBed = (key: string): void => {
    const kind = kinds.find((each) => keyOf(each) === key);
    onChange({ kind: kind ? { type: kind.type, price_minor: kind.price_minor } : null });
  };
  return (
    <section aria-labelledby={titleId} className="card flex flex-col gap-4 p-4">
      <div className="-my-2 flex min-h-12 items-center justify-between">
        <h2 id={titleId} className="font-bold">
          {title}
        </h2>
        {onRemove && (
          <Button
            look="quiet"
            className="-mr-3 text-sm"
            aria-label={`${t('methods.remove')}: ${title}`}
            onClick={onRemove}
          >
            {t('methods.remove')}
          </Button>
        )}
      </div>
      <TextField
        label={t('events.full_name')}
        autoComplete="off"
        maxLength={MAX_LABEL_LENGTH}
        value={person.name}
        problem={problems.name}
        onChange={(name) => onChange({ name })}
      />
      <ChoiceField
        legend={t('events.sex_label')}
        columns={2}
        choices={SEXES.map((value) => ({ value, label: t(`events.sex.${value}`) }))}
        value={person.sex}
        problem={problems.sex}
        onChange={(sex) => onChange({ sex })}
      />
      {(kinds.length > 0 || person.kind) && (
        <ChoiceField
          legend={t('events.accommodation')}
          choices={[{ value: '', label: t('events.no_bed') }, ...bedChoices]}
          value={person.kind ? keyOf(person.kind) : ''}
          problem={problems.kind}
          onChange={chooseBed}
        />
      )}
      {event.fields.map((field) => (
        <AnswerField
          key={field._id}
          field={field}
          value={person.answers[field._id]}
          problem={problems[field._id]}
          onChange={(value) => onChange({ answers: { ...person.answers, [field._id]: value } })}
        />
      ))}
      <TextField
        type="tel"
        label={t('events.optional', { label: t('auth.phone') })}
        hint={t('events.phone_hint')}
        autoComplete="off"
        maxLength={30}
        value={person.phone}
        problem={problems.phone}
        onChange={(phone) => onChange({ phone })}
      />
    </section>
  );
}
