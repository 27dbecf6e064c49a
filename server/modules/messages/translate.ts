import type { Language } from '#common/languages.ts';
import deDocuments from '#locales/de/documents.server.json' with { type: 'json' };
import deMessages from '#locales/de/messages.server.json' with { type: 'json' };
import deNotices from '#locales/de/notices.more.json' with { type: 'json' };
import documents from '#locales/en/documents.server.json' with { type: 'json' };
import messages from '#locales/en/messages.server.json' with { type: 'json' };
import notices from '#locales/en/notices.more.json' with { type: 'json' };
import frDocuments from '#locales/fr/documents.server.json' with { type: 'json' };
import frMessages from '#locales/fr/messages.server.json' with { type: 'json' };
import frNotices from '#locales/fr/notices.more.json' with { type: 'json' };
import ptDocuments from '#locales/pt/documents.server.json' with { type: 'json' };
import ptMessages from '#locales/pt/messages.server.json' with { type: 'json' };
import ptNotices from '#locales/pt/notices.more.json' with { type: 'json' };

const en = { documents, messages, notices };
type Area = keyof typeof en;
export type WordingKey = { [A in Area]: `${A}.${keyof (typeof en)[A] & string}` }[Area];
export type Translate = (key: WordingKey, values?: Record<string, string>) => string;

const WORDING: Record<Language, Record<string, Record<string, string>>> = {
  en,
  de: { documents: deDocuments, messages: deMessages, notices: deNotices },
  fr: { documents: frDocuments, messages: frMessages, notices: frNotices },
  pt: { documents: ptDocuments, messages: ptMessages, notices: ptNotices },
};

/** Fills a text's `{{blanks}}` in one pass, so that a value is never read as a blank. */
export function translatorFor(language: Language): Translate {
  return (key, values = {}) => {
    const [area = '', name = ''] = key.split('.');
    const wording = WORDING[language][area]?.[name] ?? key;
    return wording.replace(/\{\{(\w+)\}\}/gu, (_blank, blank: string) => values[blank] ?? '');
  };
}
