import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import type { Sources } from './source-files.ts';

/** Each language's texts, by their full key, such as `give.problem.empty`. */
export type Texts = Record<Language, Record<string, string>>;

/** Words between JSX tags, or in an attribute that people read or hear. */
const BARE_TEXT =
  /<[a-zA-Z][^<>]*(?<!=)>\s*\p{L}{2}[^<>{}=;]*<\/|\b(?:aria-label|alt|title|label|legend|hint|placeholder|text)="[^"]*\p{L}{2}/u;

function flatten(prefix: string, node: unknown): [string, string][] {
  if (typeof node === 'string') return [[prefix, node]];
  return Object.entries(node as object).flatMap(([name, child]) =>
    flatten(`${prefix}.${name}`, child),
  );
}

export function readTexts(): Texts {
  const textsOf = (language: Language): Record<string, string> =>
    Object.fromEntries(
      readdirSync(`locales/${language}`, { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.json'))
        .flatMap((file) =>
          flatten(
            path.basename(file).replace(/\..*/u, ''),
            JSON.parse(readFileSync(`locales/${language}/${file}`, 'utf8')),
          ),
        ),
    );
  return Object.fromEntries(LANGUAGES.map((language) => [language, textsOf(language)])) as Texts;
}

function blanksOf(text: string): string {
  return [...new Set(text.match(/\{\{\w+\}\}/gu))].sort().join(' ');
}

function mismatches(texts: Texts): string[] {
  return LANGUAGES.flatMap((language) => {
    const own = texts[language];
    return [...new Set([...Object.keys(texts.en), ...Object.keys(own)])].flatMap((key) => {
      const [english, text] = [texts.en[key], own[key]];
      if (english === undefined) return [`${language} has ${key}, which English lacks`];
      if (!text?.trim()) return [`${language} lacks ${key}`];
      return blanksOf(text) === blanksOf(english) ? [] : [`${language} has other blanks in ${key}`];
    });
  });
}

/**
 * A key is used if the code names it, or if a template such as `errors.${code}` fits it and the
 * part in the blank is itself a name in the code.
 */
function usage(keys: string[], sources: Sources): string[] {
  const code = Object.values(sources).join('\n');
  const areas = [...new Set(keys.map((key) => key.split('.')[0]))].join('|');
  const found = (pattern: string): string[] =>
    [...code.matchAll(new RegExp(pattern, 'gu'))].map(([, key = '']) => key);
  const named = new Set(found(`(?:'|\\{\\{)((?:${areas})\\.[\\w.]+)(?:'|\\}\\})`));
  const asked = found(`\\bt\\(\\s*'([\\w.]+)'`);
  const templates = found(`\`((?:${areas})\\.[^\`]*\\$\\{[^\`]*)\``).map(
    (template) =>
      new RegExp(
        `^${template.replace(/\$\{[^}]*\}|\./gu, (part) => (part === '.' ? '\\.' : '(\\w+)'))}$`,
        'u',
      ),
  );
  const isName = (part: string): boolean =>
    code.includes(`'${part}'`) || code.includes(` ${part}:`);
  const isUsed = (key: string): boolean =>
    named.has(key) ||
    templates.some((template) => template.exec(key)?.slice(1).every(isName) === true);
  return [
    ...asked
      .filter((key) => !keys.includes(key))
      .map((key) => `The code uses ${key}, which English lacks`),
    ...keys.filter((key) => !isUsed(key)).map((key) => `Nothing uses ${key}`),
  ];
}

export function translationProblems(texts: Texts, sources: Sources): string[] {
  const bare = Object.entries(sources).flatMap(([file, text]) => {
    const words = file.endsWith('.tsx') && BARE_TEXT.exec(text)?.[0];
    return words ? [`${file} has untranslated text: ${words.replace(/\s+/gu, ' ')}`] : [];
  });
  return [...mismatches(texts), ...usage(Object.keys(texts.en), sources), ...bare];
}
