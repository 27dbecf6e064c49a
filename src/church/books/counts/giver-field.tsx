import { Hash, Type } from 'lucide-react';
import { useId, useState, type ReactElement, type KeyboardEvent, type Ref } from 'react';
import { useTranslation } from 'react-i18next';
import type { CountLine } from '#common/books/counts/sheet.ts';
import { clamp } from '#common/platform/durations.ts';
import type { FieldProps } from '#src/lib/use-form.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { IconButton } from '#src/staff/icon-button.tsx';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { giverLabel, type GiverFinder, type Member } from './find-giver.ts';

interface GiverFieldProps extends FieldProps<string> {
  ref: Ref<HTMLInputElement>;
  label: string;
  finder: GiverFinder;
  /** Who it will be recorded for, as things stand. */
  giver: Pick<CountLine, 'person_id' | 'name' | 'member_number'>;
  onPick: (member: Member) => void;
  /** Enter was pressed. */
  onDone: () => void;
}

/** A member's number or name. Part of a name never picks anyone by itself. */
export function GiverField({
  ref,
  label,
  finder,
  value,
  giver,
  problem,
  onChange,
  onPick,
  onDone,
}: GiverFieldProps): ReactElement {
  const { t } = useTranslation();
  const listId = useId();
  const [digits, setDigits] = useState(() => readStored('local', 'count-digits') === true);
  const [active, setActive] = useState(-1);
  const suggested = giver.person_id === undefined ? finder.suggest(value) : [];
  const unknown =
    giver.member_number === undefined ? t('counts.as_guest') : t('counts.number_unknown');
  const hint = giver.person_id === undefined ? unknown : `✓ ${giverLabel(giver)}`;

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    const member = suggested[active];
    setActive(step === undefined ? -1 : clamp(active + step, -1, suggested.length - 1));
    if (step === undefined && member) onPick(member);
    else if (step === undefined) onDone();
  }

  return (
    <div className="relative">
      {/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A datalist cannot match a number or any word of a name. */}
      <StaffTextField
        ref={ref}
        label={label}
        role="combobox"
        aria-expanded={suggested.length > 0}
        aria-controls={listId}
        aria-activedescendant={suggested[active] && `${listId}${active}`}
        inputMode={digits ? 'numeric' : 'text'}
        enterKeyHint="next"
        autoCapitalize="words"
        spellCheck={false}
        maxLength={120}
        className="pr-12"
        value={value}
        hint={value.trim() === '' || suggested.length > 0 ? undefined : hint}
        problem={problem}
        onChange={(typed) => {
          setActive(-1);
          onChange(typed);
        }}
        onKeyDown={onKeyDown}
      />
      <div className="absolute top-7.5 right-1">
        <IconButton
          icon={digits ? Type : Hash}
          label={t(digits ? 'counts.type_letters' : 'counts.type_digits')}
          tabIndex={-1}
          onPointerDown={(event) => event.preventDefault()}
          onClick={() => {
            writeStored('local', 'count-digits', !digits);
            setDigits(!digits);
          }}
        />
      </div>
      <div
        id={listId}
        role="listbox"
        aria-label={t('counts.members')}
        hidden={suggested.length === 0}
        className="mt-1 divide-y divide-line overflow-hidden rounded-xl border border-line"
      >
        {suggested.map((member, index) => (
          <button
            key={member._id}
            id={`${listId}${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            className="flex min-h-11 w-full items-center justify-between gap-3 px-3.5 text-left hover:bg-well aria-selected:bg-accent-wash"
            onClick={() => onPick(member)}
          >
            {member.name} <span className="text-sm text-soft tabular-nums">{member.number}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
