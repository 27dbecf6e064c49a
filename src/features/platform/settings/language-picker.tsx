import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch } from 'react-redux';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { withProgressBar } from '#src/lib/activity.ts';
import { showToast } from '#src/lib/feedback.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { session } from '#src/offline/current-session.ts';
import { queueLanguage } from '#src/offline/language-choice.ts';
import { chooseOwnLanguage } from './account-language.ts';

/** Each in its own language, so that someone who cannot read the current one finds theirs. */
export const OWN_NAMES: Record<Language, string> = {
  en: 'English',
  de: 'Deutsch',
  fr: 'Français',
  pt: 'Português',
};

export function useChooseLanguage(): (language: Language) => void {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const reportWrite = useReportStorageFailure();
  return (language) => {
    withProgressBar(chooseOwnLanguage(language))
      .then(() => session.get() && reportWrite(queueLanguage(language)))
      .catch(() => dispatch(showToast(t('settings.language_needs_network'))));
  };
}

export function LanguagePicker(): ReactElement {
  const { t } = useTranslation();
  return (
    <ChoiceField
      legend={t('settings.language')}
      value={currentLanguage()}
      columns={2}
      choices={LANGUAGES.map((value) => ({ value, label: OWN_NAMES[value], lang: value }))}
      onChange={useChooseLanguage()}
    />
  );
}
