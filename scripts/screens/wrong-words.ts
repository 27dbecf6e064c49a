import { readdirSync, readFileSync } from 'node:fs';
import type { Language } from '#common/platform/languages.ts';

const AREAS = [...new Set(readdirSync('locales/en').map((file) => file.split('.')[0]))];
const RAW = new RegExp(
  `\\b(?:${AREAS.join('|')})\\.[a-z_]{2,}|\\{\\{|\\b(?:undefined|NaN|Invalid Date)\\b|\\[object `,
  'u',
);
/** Words in the demo's data that happen to be texts of ours too. */
const NAMES = new Set([
  'English',
  'Grace Assembly',
  'Bethel Assembly',
  'HQ',
  'Dormitory',
  'Home',
  'Money',
]);

function leaves(node: unknown): string[] {
  return typeof node === 'string' ? [node] : Object.values(node as object).flatMap(leaves);
}

function textsOf(language: Language): Set<string> {
  const folder = `locales/${language}`;
  return new Set(
    readdirSync(folder).flatMap((file) =>
      leaves(JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'))),
    ),
  );
}

/** Tells what is wrong with a text on a screen in this language, if anything is. */
export function wordChecker(language: Language): (text: string) => string[] {
  const [english, own] = [textsOf('en'), textsOf(language)];
  return (text) => {
    if (RAW.test(text) && !text.includes('@')) return [`"${text}" holds a raw key or value`];
    return english.has(text) && !own.has(text) && !NAMES.has(text) ? [`"${text}" is English`] : [];
  };
}
