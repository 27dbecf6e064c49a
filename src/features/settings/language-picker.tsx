import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import type { updateProfile } from '#common/api/profile.ts';
import { LANGUAGES, type Language } from '#common/languages.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { tracked } from '#src/lib/activity.ts';
import { ask } from '#src/lib/api.ts';
import { showToast } from '#src/lib/feedback.ts';
import { chooseLanguage, currentLanguage } from '#src/lib/i18n.ts';
import { session } from '#src/offline/session.ts';

/** Each in its own language, so that someone who cannot read the current one finds theirs. */
export const OWN_NAMES: Record<Language, string> = {
  en: 'English',
  de: 'Deutsch',
  fr: 'Français',
  pt: 'Português',
};

/** Messages follow the account's language. Offline, the app changes and they do not. */
async function saveToAccount(language: Language): Promise<void> {
  if (session.get())
    await ask<typeof updateProfile>({ method: 'PUT', path: 'auth/profile', body: { language } });
}

export function LanguagePicker(): ReactElement {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  return (
    <ChoiceField
      legend={t('settings.language')}
      value={currentLanguage()}
      columns={2}
      choices={LANGUAGES.map((value) => ({ value, label: OWN_NAMES[value], lang: value }))}
      onChange={(language) => {
        tracked(chooseLanguage(language))
          .then(() => saveToAccount(language))
          .catch(() => dispatch(showToast(t('settings.language_needs_network'))));
      }}
    />
  );
}
