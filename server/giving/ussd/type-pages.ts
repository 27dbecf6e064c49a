import type { KeyedType } from '../core/ussd-steps.ts';
import { shorten } from './plain-text.ts';

const NAME_ROOM = 30;
/** What a screen has left beside its heading, a problem, More and Back. */
const LIST_ROOM = 80;
/** The stop and space after a key, a leading zero, and the line's end. */
const AROUND_A_KEY = 4;

interface ListedType {
  number: number;
  name: string;
}

/** Keys run on from page to page, so that a dial string can name any type. */
export function pagesOf(types: KeyedType[]): ListedType[][] {
  const pages: ListedType[][] = [];
  let used = Infinity;
  for (const type of types) {
    const listed = { number: type.key, name: shorten(type.name, NAME_ROOM) };
    const width = String(listed.number).length + AROUND_A_KEY + listed.name.length;
    if (used + width > LIST_ROOM) {
      pages.push([]);
      used = 0;
    }
    pages.at(-1)?.push(listed);
    used += width;
  }
  return pages;
}
