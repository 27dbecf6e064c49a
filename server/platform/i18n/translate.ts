import type { Language } from '#common/platform/languages.ts';
import de from './de.ts';
import en from './en.ts';
import fr from './fr.ts';
import pt from './pt.ts';

type KeysOf<Node> = {
  [Name in keyof Node & string]: Node[Name] extends string ? Name : `${Name}.${KeysOf<Node[Name]>}`;
}[keyof Node & string];

/** The server's own texts, and those of the staff screens, whose words its exports share. */
export type WordingKey = KeysOf<typeof en>;
export type Translate = (key: WordingKey, values?: Record<string, string>) => string;

const WORDING: Record<Language, object> = { en, de, fr, pt };

export type WordingEdits = Partial<Record<string, string>>;

/** The texts that have been looked up, since an export asks for the same few on every row. */
const found: Record<Language, Map<string, string>> = {
  en: new Map(),
  de: new Map(),
  fr: new Map(),
  pt: new Map(),
};

/** A text as it ships, with its blanks unfilled. */
export function defaultWording(language: Language, key: WordingKey): string {
  const known = found[language].get(key);
  if (known !== undefined) return known;
  let node: unknown = WORDING[language];
  for (const name of key.split('.')) node = (node as Record<string, unknown> | undefined)?.[name];
  if (typeof node !== 'string') return key;
  found[language].set(key, node);
  return node;
}

/** Fills a text's `{{blanks}}` in one pass, so that a value is never read as a blank. */
export function translatorFor(language: Language, edits: WordingEdits = {}): Translate {
  return (key, values = {}) => {
    const wording = edits[key] ?? defaultWording(language, key);
    if (!wording.includes('{{')) return wording;
    return wording.replace(/\{\{(\w+)\}\}/gu, (_blank, blank: string) => values[blank] ?? '');
  };
}
