import { createInstance } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { isLanguage, LANGUAGES, pickLanguage, type Language } from '#common/languages.ts';
import { storeLanguage } from '#src/offline/language-store.ts';
import { writeStored } from './stored.ts';

const FILES = import.meta.glob<Record<string, unknown>>('./locales/locale-*.ts', {
  import: 'default',
});

/** A language comes in two parts, so that a guest's first visit does not pay for the second. */
const parts = new Set(['']);

const i18n = createInstance().use(initReactI18next);

async function loadPart(language: Language, part: string): Promise<void> {
  const files = Object.entries((await FILES[`./locales/locale-${language}${part}.ts`]?.()) ?? {});
  const areas = files.map(([file, text]) => [/(\w+)(?:\.more)?\.json$/u.exec(file)?.[1], text]);
  i18n.addResourceBundle(language, 'translation', Object.fromEntries(areas), true);
}

async function show(language: Language): Promise<void> {
  await Promise.all([...parts].map((part) => loadPart(language, part)));
  await i18n.changeLanguage(language);
  document.documentElement.lang = language;
  void storeLanguage(language);
}

export function currentLanguage(): Language {
  return isLanguage(i18n.language) ? i18n.language : 'en';
}

/** Loads the `*.more.json` texts, which everything to do with accounts needs. */
export function loadMoreTexts(): Promise<void> {
  parts.add('-more');
  return loadPart(currentLanguage(), '-more');
}

/** Rejects if the language is not on the device and there is no network. */
export async function chooseLanguage(language: Language): Promise<void> {
  // Both parts, so that the service worker has the whole of the new language for offline use.
  parts.add('-more');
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
