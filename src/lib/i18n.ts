import { createInstance } from 'i18next';
import { initReactI18next } from 'react-i18next';
import {
  isLanguage,
  LANGUAGE_COOKIE,
  LANGUAGES,
  pickLanguage,
  type Language,
} from '#common/platform/languages.ts';
import { storeLanguage } from '#src/offline/language-store.ts';
import { preferredLanguage } from './preferred-language.ts';
import { writeStored } from './web-storage.ts';

const FILES = import.meta.glob<Record<string, unknown>>('./locales/locale-*.ts', {
  import: 'default',
});

/** Gives the files of one part of a language, by their paths. */
type Part = (language: Language) => Promise<Record<string, unknown>> | undefined;

const more: Part = (language) => FILES[`./locales/locale-${language}-more.ts`]?.();
/** A language comes in parts, so that a guest's first visit pays only for the first. */
const parts = new Set<Part>([(language) => FILES[`./locales/locale-${language}.ts`]?.()]);

export const i18n = createInstance().use(initReactI18next);

// React escapes what it renders.
void i18n.init({ resources: {}, fallbackLng: false, interpolation: { escapeValue: false } });

/** `files` are by their paths. */
export function addTexts(language: Language, files: Record<string, unknown> = {}): void {
  for (const [file, texts] of Object.entries(files)) {
    const [, area = ''] = /(\w+)[\w.]*$/u.exec(file) ?? [];
    i18n.addResourceBundle(language, 'translation', { [area]: texts }, true);
  }
}

async function loadPart(language: Language, part: Part): Promise<void> {
  addTexts(language, await part(language));
}

/** Tells the server which language to render the give form in, unless the browser's own says so already. */
function writeLanguageCookie(language: Language): void {
  const seconds = language === pickLanguage(navigator.languages) ? 0 : LANGUAGE_COOKIE.maxAge;
  document.cookie = `${LANGUAGE_COOKIE.name}=${language};path=/give;max-age=${seconds};samesite=lax`;
}

export async function showLanguage(language: Language): Promise<void> {
  await Promise.all([...parts].map((part) => loadPart(language, part)));
  await i18n.changeLanguage(language);
  document.documentElement.lang = language;
  writeLanguageCookie(language);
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

/** Offline, any language that is cached will do. */
export async function startI18n(): Promise<void> {
  for (const language of new Set([preferredLanguage(), ...LANGUAGES])) {
    try {
      await showLanguage(language);
      return;
    } catch {
      // The next one, then.
    }
  }
  throw new Error('No language could be loaded');
}
