import bidiFactory from 'bidi-js';
import type { Font } from 'fontkit';
import { codePointsOf, covers, type Family, type Fonts } from './fonts.ts';

/** A stretch of a line in one font and one direction. */
export interface TextRun {
  text: string;
  /** Undefined for what PDFKit sets rightly by itself, in the main font. */
  font?: Font;
  rightToLeft: boolean;
}

const bidi = bidiFactory();
const letters = new Intl.Segmenter('en', { granularity: 'grapheme' });
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
/** The main font has these, but reorders them or draws them in parts, so a copy would come out wrong. */
const RESHAPED = /[\p{Script=Devanagari}\p{M}ǹḿṃṅṣẹịọụ]/u;

export function isPlain({ main }: Fonts, text: string): boolean {
  return /^[ -~\n]*$/u.test(text) || (covers(main, text) && !RESHAPED.test(text));
}

/** Japan and Korea write some Chinese characters in their own way. */
function familyOfHan(line: string): Family | undefined {
  if (/[\p{Script=Hiragana}\p{Script=Katakana}]/u.test(line)) return 'jp';
  return /\p{Script=Hangul}/u.test(line) ? 'kr' : undefined;
}

/** A letter that no font has is printed as its number, such as `[U+0B85]`, and so is never lost. */
function setLetter(fonts: Fonts, letter: string, preferred?: Family): Omit<TextRun, 'rightToLeft'> {
  if (/^\s+$/u.test(letter) && !covers(fonts.main, letter)) return { text: ' ' };
  for (const text of new Set([letter, letter.normalize('NFC')])) {
    if (covers(fonts.main, text))
      return { text, font: RESHAPED.test(text) ? fonts.main : undefined };
    const font = fonts.find(text, preferred);
    if (font) return { text, font };
  }
  const numbers = codePointsOf(letter).map(
    (codePoint) => `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`,
  );
  return { text: `[${numbers.join(' ')}]` };
}

/** Our documents read from the left. A line that begins and ends in Arabic or Hebrew reads from the right. */
function directionOf(line: string): 'ltr' | 'rtl' {
  const all = line.match(/\p{L}/gu) ?? [];
  return [all[0], all.at(-1)].every((letter) => RIGHT_TO_LEFT.test(letter ?? '')) ? 'rtl' : 'ltr';
}

/** A line's runs from left to right, by the Unicode bidirectional algorithm. */
export function runsOf(fonts: Fonts, line: string): TextRun[] {
  const embedding = bidi.getEmbeddingLevels(line, directionOf(line));
  const preferred = familyOfHan(line);
  const runs: (TextRun & { start: number })[] = [];
  for (const { segment, index } of letters.segment(line)) {
    const level = embedding.levels[index] ?? 0;
    const rightToLeft = level % 2 === 1;
    const letter = (rightToLeft && bidi.getMirroredCharacter(segment)) || segment;
    const { text, font } = setLetter(fonts, letter, preferred);
    const last = runs.at(-1);
    const alongside = last !== undefined && embedding.levels[last.start] === level;
    // PDFKit sets only from the left, so its letters in a stretch that runs the other way stay apart.
    const sameFont = last?.font === font && (font !== undefined || !rightToLeft);
    const spaceInName = text === ' ' && last?.font !== undefined && covers(last.font, text);
    if (alongside && (sameFont || spaceInName)) last.text += text;
    else runs.push({ text, font, rightToLeft, start: index });
  }
  const byStart = new Map(runs.map((run) => [run.start, run]));
  return bidi.getReorderedIndices(line, embedding).flatMap((index) => byStart.get(index) ?? []);
}
