import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { LANGUAGES } from '#common/platform/languages.ts';
import { sum } from '#common/platform/money/split.ts';

/** The first reply, in which a gift can be made. It depends on the church, so a browser test weighs it. */
export const FORM_BUDGET_BYTES = 20_000;
export const PRECACHE_BUDGET_BYTES = 450_000;

export interface Weight {
  name: string;
  bytes: number;
  budgetBytes: number;
}

function matches(text: string, pattern: RegExp): string[] {
  return [...new Set([...text.matchAll(pattern)].map(([, url = '']) => url))];
}

/** Weighs a built and compressed app as it is sent: in brotli, with the heaviest one language. */
export function weighApp(folder: string): Weight[] {
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8');
  const bytesOf = (name: string): number => {
    const file = path.join(folder, name);
    return statSync(existsSync(`${file}.br`) ? `${file}.br` : file).size;
  };
  const weigh = (names: string[]): number => {
    const isLanguage = (name: string): boolean => name.startsWith('assets/locale-');
    const languages = LANGUAGES.map((language) =>
      sum(names.filter((name) => name.startsWith(`assets/locale-${language}-`)).map(bytesOf)),
    );
    if (!names.some(isLanguage)) throw new Error('The build has no language file to weigh');
    return sum(names.filter((name) => !isLanguage(name)).map(bytesOf)) + Math.max(...languages);
  };

  const precached = matches(read('sw.js'), /"url":"([^"]+)"/gu);
  return [
    { name: 'Precache', bytes: weigh(['sw.js', ...precached]), budgetBytes: PRECACHE_BUDGET_BYTES },
  ];
}

/** Prints each weight, and throws if one is over its budget. */
export function enforceBudgets(weights: readonly Weight[]): void {
  const describe = ({ name, bytes, budgetBytes }: Weight): string =>
    `${name}: ${(bytes / 1000).toFixed(1)} kB of ${budgetBytes / 1000} kB`;
  const over = weights.filter(({ bytes, budgetBytes }) => bytes > budgetBytes);
  if (over.length > 0) throw new Error(`Over budget. ${over.map(describe).join('. ')}`);
  console.log(weights.map(describe).join('\n'));
}
