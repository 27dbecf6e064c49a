import type { Language } from '#common/platform/languages.ts';
import { readTexts } from '../check/translations.ts';

const TEXTS = readTexts();
const AREAS = [...new Set(Object.keys(TEXTS.en).map((key) => key.split('.')[0]))];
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

function textsOf(language: Language): Set<string> {
  return new Set(Object.values(TEXTS[language]));
}

/** Tells what is wrong with a text on a screen in this language, if anything is. */
export function wordChecker(language: Language): (text: string) => string[] {
  const [english, own] = [textsOf('en'), textsOf(language)];
  return (text) => {
    if (RAW.test(text) && !text.includes('@')) return [`"${text}" holds a raw key or value`];
    return english.has(text) && !own.has(text) && !NAMES.has(text) ? [`"${text}" is English`] : [];
  };
}
