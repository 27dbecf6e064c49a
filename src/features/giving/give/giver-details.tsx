import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  MAX_MEMBER_NUMBER_LENGTH,
  MAX_NAME_LENGTH,
  MAX_NOTE_LENGTH,
} from '#common/giving/gifts.ts';
import { SwitchField } from '#src/components/switch-field.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { session } from '#src/offline/current-session.ts';
import { Folded } from './folded.tsx';
import type { GiftDraft } from './gift-draft.ts';
import { LiveText } from './live-text.tsx';

interface GiverDetailsProps {
  draft: GiftDraft;
  summary: string;
  onChange: (changes: Partial<GiftDraft>) => void;
}

export function GiverDetails({ draft, summary, onChange }: GiverDetailsProps): ReactElement {
  const { t } = useTranslation();
  return (
    <Folded title={t('give.details')} summary={<LiveText name="giver" text={summary} />}>
      <SwitchField
        name="anonymous"
        label={t('give.stay_anonymous')}
        hint={t('give.anonymous_hint')}
        checked={draft.anonymous}
        onChange={(anonymous) => onChange({ anonymous })}
      />
      {!session.get() && (
        <div className="flex flex-col gap-4 group-has-[[name=anonymous]:checked]/folded:hidden">
          <TextField
            name="name"
            label={t('give.name')}
            autoComplete="name"
            maxLength={MAX_NAME_LENGTH}
            value={draft.name}
            onChange={(name) => onChange({ name })}
          />
          <TextField
            name="member_number"
            label={t('give.member_number')}
            hint={t('give.member_number_hint')}
            autoComplete="off"
            maxLength={MAX_MEMBER_NUMBER_LENGTH}
            value={draft.memberNumber}
            onChange={(memberNumber) => onChange({ memberNumber })}
          />
        </div>
      )}
      <TextField
        name="note"
        label={t('give.note')}
        autoComplete="off"
        maxLength={MAX_NOTE_LENGTH}
        value={draft.note}
        onChange={(note) => onChange({ note })}
      />
    </Folded>
  );
}
