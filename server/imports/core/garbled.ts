/** Stands for letters that cannot be known. */
export const GARBLED = '\uFFFD';

/** How Windows-1252 shows the bytes that continue a letter of UTF-8. */
const TAIL = String.raw`[\u0080-\u00BF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]`;

const NO_SPELLING = new RegExp(
  [
    // `Ã¼` for `ü`, and `Æ†sÉ›e` for `Ɔsɛe`. `ANDRÉ’S` is a spelling.
    String.raw`(?!É[’\u00A0])[Â-ÆÉÊÌ]${TAIL}`,
    `(?:[Î-Û]${TAIL}){2}`,
    `[à-ï]${TAIL}{2}`,
    // `MŸller` from an old Mac, and `Èâàí` for `Иван`.
    String.raw`[\u0080-\u009F]`,
    String.raw`(?<=\p{L})[ŠŽŸ‚„†‡ˆ‰‹›§¤](?=\p{Ll})|(?<=\p{Ll})[ŠŽŸ]`,
    '[À-ÿ]{4}',
  ].join('|'),
  'gu',
);

/**
 * Marks what no language spells, and a wrong encoding does. A workbook has it too, if it was made
 * from a CSV file that Excel had misread.
 */
export function markGarbled(cell: string): string {
  return /^\p{ASCII}*$/u.test(cell) ? cell : cell.replace(NO_SPELLING, GARBLED);
}
