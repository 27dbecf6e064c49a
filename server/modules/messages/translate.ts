import type { Language } from '#common/languages.ts';
import de from '#locales/de/messages.json' with { type: 'json' };
import en from '#locales/en/messages.json' with { type: 'json' };
import fr from '#locales/fr/messages.json' with { type: 'json' };
import pt from '#locales/pt/messages.json' with { type: 'json' };

type Wording = typeof en;
export type Translate = (
  key: `messages.${keyof Wording}`,
  values?: Record<string, string>,
) => string;

const WORDING: Record<Language, Record<string, string>> = { en, de, fr, pt };

/** Fills a message's `{{blanks}}` in one pass, so that a value is never read as a blank. */
export function translatorFor(language: Language): Translate {
  return (key, values = {}) => {
    const wording = WORDING[language][key.slice('messages.'.length)] ?? key;
    return wording.replace(/\{\{(\w+)\}\}/gu, (_blank, name: string) => values[name] ?? '');
  };
}
