import { createInstance } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { isLanguage, LANGUAGES, pickLanguage, type Language } from '#common/languages.ts';
import { storeLanguage } from '#src/offline/language-store.ts';
import { writeStored } from './stored.ts';

const LOADERS: Record<Language, () => Promise<{ default: Record<string, unknown> }>> = {
  en: () => import('./locales/locale-en.ts'),
  de: () => import('./locales/locale-de.ts'),
  fr: () => import('./locales/locale-fr.ts'),
  pt: () => import('./locales/locale-pt.ts'),
};

const i18n = createInstance().use(initReactI18next);

async function show(language: Language): Promise<void> {
  const files = Object.entries((await LOADERS[language]()).default);
  const areas = files.map(([file, text]) => [/(\w+)\.json$/u.exec(file)?.[1], text]);
  i18n.addResourceBundle(language, 'translation', Object.fromEntries(areas));
  await i18n.changeLanguage(language);
  document.documentElement.lang = language;
  void storeLanguage(language);
}

export function currentLanguage(): Language {
  return isLanguage(i18n.language) ? i18n.language : 'en';
}

/** Rejects if the language is not on the device and there is no network. */
export async function chooseLanguage(language: Language): Promise<void> {
  await show(language);
  writeStored('local', 'language', language);
}

/** The page's own script has already picked a language. Offline, any that is cached will do. */
export async function startI18n(): Promise<void> {
  // React escapes what it renders.
  await i18n.init({ resources: {}, fallbackLng: false, interpolation: { escapeValue: false } });
  const wanted = pickLanguage([document.documentElement.lang]);
  for (const language of new Set([wanted, ...LANGUAGES])) {
    try {
      await show(language);
      return;
    } catch {
      // The next one, then.
    }
  }
  throw new Error('No language could be loaded');
}
