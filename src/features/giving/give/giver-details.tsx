import { ChevronDown } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import {
  MAX_MEMBER_NUMBER_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
} from '#common/giving/gifts.ts';
import { SwitchField } from '#src/components/switch-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { session } from '#src/offline/session.ts';
import type { GiftDraft } from './gift-draft.ts';

interface GiverDetailsProps {
  draft: GiftDraft;
  /** The field for the receipt's address, where it is not shown above. */
  contactField: ReactNode;
  onChange: (changes: Partial<GiftDraft>) => void;
}

/** Folded away, but its heading shows what is remembered: a phone may be shared. */
export function GiverDetails({ draft, contactField, onChange }: GiverDetailsProps): ReactElement {
  const { t } = useTranslation();
  // A signed-in member's gift is theirs, whatever name or number was typed.
  const member = session.get()?.user;
  const named = member ? [member.name] : [draft.name, draft.memberNumber];
  const who = draft.anonymous ? [t('give.anonymous')] : named;
  const filled = [...who, contactField ? draft.contact : '', draft.note].filter((text) =>
    text.trim(),
  );
  return (
    <details className="group card">
      <summary className="flex min-h-14 list-none items-center gap-3 rounded-2xl px-4 py-2 [&::-webkit-details-marker]:hidden">
        <span className="min-w-0 grow font-medium">
          {t('give.details')}{' '}
          <span className="block truncate text-sm font-normal text-soft">
            {filled.join(' · ') || t('give.details_hint')}
          </span>
        </span>
        <ChevronDown className="size-5 shrink-0 text-soft transition-transform group-open:rotate-180" />
      </summary>
      <div className="flex flex-col gap-4 border-t border-line p-4">
        <SwitchField
          label={t('give.stay_anonymous')}
          hint={t('give.anonymous_hint')}
          checked={draft.anonymous}
          onChange={(anonymous) => onChange({ anonymous })}
        />
        {!draft.anonymous && !member && (
          <>
            <TextField
              label={t('give.name')}
              autoComplete="name"
              maxLength={MAX_NAME_LENGTH}
              value={draft.name}
              onChange={(name) => onChange({ name })}
            />
            <TextField
              label={t('give.member_number')}
              hint={t('give.member_number_hint')}
              autoComplete="off"
              maxLength={MAX_MEMBER_NUMBER_LENGTH}
              value={draft.memberNumber}
              onChange={(memberNumber) => onChange({ memberNumber })}
            />
          </>
        )}
        <TextField
          label={t('give.note')}
          autoComplete="off"
          maxLength={MAX_NOTE_LENGTH}
          value={draft.note}
          onChange={(note) => onChange({ note })}
        />
        {contactField}
      </div>
    </details>
  );
}
