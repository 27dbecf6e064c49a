import { createInstance } from 'i18next';
import { initReactI18next } from 'react-i18next';
import { isLanguage, LANGUAGES, pickLanguage, type Language } from '#common/platform/languages.ts';
import { storeLanguage } from '#src/offline/language-store.ts';
import { writeStored } from './web-storage.ts';

const FILES = import.meta.glob<Record<string, unknown>>('./locales/locale-*.ts', {
  import: 'default',
});

/** Gives the files of one part of a language, by their paths. */
type Part = (language: Language) => Promise<Record<string, unknown>> | undefined;

const more: Part = (language) => FILES[`./locales/locale-${language}-more.ts`]?.();
/** A language comes in parts, so that a guest's first visit pays only for the first. */
const parts = new Set<Part>([(language) => FILES[`./locales/locale-${language}.ts`]?.()]);

const i18n = createInstance().use(initReactI18next);

async function loadPart(language: Language, part: Part): Promise<void> {
  for (const [file, texts] of Object.entries((await part(language)) ?? {})) {
    const [, area = ''] = /(\w+)[\w.]*$/u.exec(file) ?? [];
    i18n.addResourceBundle(language, 'translation', { [area]: texts }, true);
  }
}

export async function showLanguage(language: Language): Promise<void> {
  await Promise.all([...parts].map((part) => loadPart(language, part)));
  await i18n.changeLanguage(language);
  document.documentElement.lang = language;
  void storeLanguage(language);
}

export function currentLanguage(): Language {
  return isLanguage(i18n.language) ? i18n.language : 'en';
}

/** Loads further texts, now and for any language that is chosen later. By default, `*.more.json`. */
export function loadMoreTexts(part = more): Promise<void> {
  parts.add(part);
  return loadPart(currentLanguage(), part);
}

/** Rejects if the language is not on the device and there is no network. */
export async function chooseLanguage(language: Language): Promise<void> {
  // Both parts, so that the service worker has the whole of the new language for offline use.
  parts.add(more);
  await showLanguage(language);
  writeStored('local', 'language', language);
}

/** The page's own script has already picked a language. Offline, any that is cached will do. */
export async function startI18n(): Promise<void> {
  // React escapes what it renders.
  await i18n.init({ resources: {}, fallbackLng: false, interpolation: { escapeValue: false } });
  const wanted = pickLanguage([document.documentElement.lang]);
  for (const language of new Set([wanted, ...LANGUAGES])) {
    try {
      await showLanguage(language);
      return;
    } catch {
      // The next one, then.
    }
  }
  throw new Error('No language could be loaded');
}
