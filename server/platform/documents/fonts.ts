import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';

const WEIGHTS = { regular: 400, bold: 700 };
export type Weight = keyof typeof WEIGHTS;

/**
 * For what Noto Sans lacks. Each is a package of small files with a range of characters each, so a
 * Chinese name costs a few dozen kB of memory, and a document without one costs nothing.
 */
const FAMILIES = ['ethiopic', 'arabic', 'hebrew', 'thai', 'sc', 'tc', 'jp', 'kr'] as const;
export type Family = (typeof FAMILIES)[number];

interface Slice {
  file: string;
  ranges: [first: number, last: number][];
}

const { resolve } = createRequire(import.meta.url);
const slicesByFamily = new Map<Family, Slice[]>();

/** `unicode.json` has each file's CSS `unicode-range`, by a name such as `arabic` or `[17]`. */
function readSlices(family: Family): Slice[] {
  const folder = `@fontsource-variable/noto-sans-${family}`;
  const index = JSON.parse(readFileSync(resolve(`${folder}/unicode.json`), 'utf8')) as Record<
    string,
    string
  >;
  return Object.entries(index).map(([name, ranges]) => ({
    file: `${folder}/files/noto-sans-${family}-${name.replaceAll(/[[\]]/gu, '')}-wght-normal.woff2`,
    ranges: [...ranges.matchAll(/U\+(\w+)(?:-(\w+))?/gu)].map(([, first = '', last = first]) => [
      Number.parseInt(first, 16),
      Number.parseInt(last, 16),
    ]),
  }));
}

function filesWith(family: Family, codePoint: number): string[] {
  const slices = slicesByFamily.get(family) ?? readSlices(family);
  slicesByFamily.set(family, slices);
  return slices
    .filter(({ ranges }) => ranges.some(([first, last]) => first <= codePoint && codePoint <= last))
    .map(({ file }) => file);
}

/** Joiners, selectors and line breaks have no shape of their own. */
const SHAPELESS = /[\p{Default_Ignorable_Code_Point}\n\r]/gu;

export function codePointsOf(text: string): number[] {
  return Array.from(text.replaceAll(SHAPELESS, ''), (character) => character.codePointAt(0) ?? 0);
}

export function covers(font: Font, text: string): boolean {
  return codePointsOf(text).every((codePoint) => font.hasGlyphForCodePoint(codePoint));
}

export interface Fonts {
  /** Noto Sans: Latin with the Ghanaian letters and ₵, Greek, Cyrillic and Devanagari. */
  main: Font;
  /** Another font that has all of a letter with its marks, if any has. */
  find(letter: string, preferred?: Family): Font | undefined;
}

function readFont(file: string): Font {
  return create(readFileSync(resolve(file))) as Font;
}

/** The fonts of one weight, for one document: they keep every glyph that they have drawn. */
export function openFonts(weight: Weight): Fonts {
  const style = weight === 'bold' ? '700Bold' : '400Regular';
  const opened = new Map<string, Font>();
  function open(file: string): Font {
    const font = opened.get(file) ?? readFont(file).getVariation({ wght: WEIGHTS[weight] });
    opened.set(file, font);
    return font;
  }
  return {
    main: readFont(`@expo-google-fonts/noto-sans/${style}/NotoSans_${style}.ttf`),
    find(letter, preferred) {
      const [first = 0] = codePointsOf(letter);
      for (const family of preferred ? [preferred, ...FAMILIES] : FAMILIES) {
        const file = filesWith(family, first).find((each) => covers(open(each), letter));
        if (file) return open(file);
      }
      return undefined;
    },
  };
}
