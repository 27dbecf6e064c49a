import type { Font, GlyphRun } from 'fontkit';
import { sum } from '#common/platform/money/split.ts';
import { codePointsOf, openFonts, type Fonts } from './fonts.ts';
import { isPlain, runsOf, type TextRun } from './text-runs.ts';

// PDFKit sets a text in one font, from the left. This takes over where it measures a word and where it
// draws a line, so wrapping, tables and every document's own code work as they are.

type LineOptions = PDFKit.Mixins.TextOptions & { lineWidth?: number; horizontalScaling?: number };

/** What we use of PDFKit beyond its documentation. */
interface Internals {
  _fontSource: Font;
  _fontSize: number;
  _fragment: (text: string, x: number, y: number, options: LineOptions) => void;
  font(source: Font): void;
  registerFont(name: string, source: Font): void;
}

interface ShapedRun extends TextRun {
  font: Font;
  shaped: GlyphRun;
  /** Its characters from left to right, which is how a PDF holds text. */
  characters: string;
  /** Its outlines, once they are in the file. */
  drawing?: { name: string; form: PDFKit.PDFKitReference };
}

function shape(run: TextRun, font: Font): ShapedRun {
  const { text, rightToLeft } = run;
  const codePoints = codePointsOf(text);
  return {
    ...run,
    font,
    shaped: font.layout(text, [], null, null, rightToLeft ? 'rtl' : 'ltr'),
    characters: String.fromCodePoint(...(rightToLeft ? codePoints.toReversed() : codePoints)),
  };
}

/** Whether each character has its ordinary glyph in its ordinary place, as in Amharic or Korean. */
function needsNoShaping({ font, shaped, characters }: ShapedRun): boolean {
  const ordinary = codePointsOf(characters).map((each) => font.glyphForCodePoint(each).id);
  return (
    ordinary.join() === shaped.glyphs.map(({ id }) => id).join() &&
    shaped.positions.every(({ xOffset, yOffset }) => xOffset === 0 && yOffset === 0)
  );
}

/** A font that gives one glyph to each character, so that text copied from the PDF is what was written. */
function unshaped(font: Font, name: string): Font {
  function layout(text: string): object {
    const glyphs = codePointsOf(text).map((codePoint) => {
      const { id, advanceWidth } = font.glyphForCodePoint(codePoint);
      return { id, advanceWidth, codePoints: [codePoint] };
    });
    const positions = glyphs.map(({ advanceWidth }) => ({
      xAdvance: advanceWidth,
      xOffset: 0,
      yOffset: 0,
    }));
    return {
      glyphs,
      positions,
      // PDFKit scales the positions in place before it reads this.
      get advanceWidth(): number {
        return sum(positions.map(({ xAdvance }) => xAdvance));
      },
    };
  }
  // PDFKit takes two fonts of one name for the same, and all the files and weights of a family share theirs.
  return new Proxy(font, {
    get: (target, key): unknown => {
      if (key === 'layout') return layout;
      if (key === 'postscriptName') return name;
      const value: unknown = Reflect.get(target, key);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** The PDF operators that fill a run's glyphs, in the font's units. */
function outlinesOf({ glyphs, positions }: GlyphRun): string {
  const operators: string[] = [];
  const add = (operator: string, ...numbers: number[]): void =>
    void operators.push([...numbers.map((each) => each.toFixed(1)), operator].join(' '));
  let left = 0;
  for (const [index, { xAdvance, xOffset, yOffset }] of positions.entries()) {
    const commands = glyphs[index]?.path.translate(left + xOffset, yOffset).commands ?? [];
    let [x, y] = [0, 0];
    for (const { command, args } of commands) {
      const [a = 0, b = 0, c = 0, d = 0] = args;
      if (command === 'quadraticCurveTo')
        add('c', (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d);
      else add({ moveTo: 'm', lineTo: 'l', bezierCurveTo: 'c', closePath: 'h' }[command], ...args);
      [x = 0, y = 0] = args.slice(-2);
    }
    if (commands.length > 0) add('f');
    left += xAdvance;
  }
  return operators.join('\n');
}

/** Registers the fonts `regular` and `bold`, and has them print text in any script. */
export function printEveryScript(pdf: PDFKit.PDFDocument): void {
  const inner = pdf as unknown as Internals;
  const measurePlain = pdf.widthOfString.bind(pdf);
  const drawPlain = inner._fragment.bind(pdf);
  const weights = new Map<Font, { fonts: Fonts; lines: Map<string, (TextRun | ShapedRun)[]> }>();
  for (const weight of ['regular', 'bold'] as const) {
    const fonts = openFonts(weight);
    weights.set(fonts.main, { fonts, lines: new Map() });
    inner.registerFont(weight, fonts.main);
  }
  const embedded = new Map<Font, Font>();
  let drawings = 0;

  /** Undefined for a text that PDFKit sets rightly by itself. */
  function runsIn(text: string): (TextRun | ShapedRun)[] | undefined {
    const weight = weights.get(inner._fontSource);
    if (!weight || isPlain(weight.fonts, text)) return undefined;
    const { fonts, lines } = weight;
    const runs =
      lines.get(text) ??
      runsOf(fonts, text.replaceAll(/[\r\n]/gu, '')).map((run) =>
        run.font ? shape(run, run.font) : run,
      );
    lines.set(text, runs);
    return runs;
  }

  function widthOf(run: TextRun | ShapedRun): number {
    if (!('shaped' in run)) return measurePlain(run.text);
    return (run.shaped.advanceWidth * inner._fontSize) / run.font.unitsPerEm;
  }

  /** Each run's outlines are stored once, however many pages show them. */
  function drawOutlines(run: ShapedRun, x: number, baseline: number): void {
    const em = run.font.unitsPerEm;
    if (!run.drawing) {
      const box = [-em, -2 * em, run.shaped.advanceWidth + em, 2 * em];
      const form = pdf.ref({ Type: 'XObject', Subtype: 'Form', BBox: box, Resources: {} });
      form.end(outlinesOf(run.shaped));
      drawings += 1;
      run.drawing = { name: `Run${drawings}`, form };
    }
    const { name, form } = run.drawing;
    const scale = inner._fontSize / em;
    Object.assign(pdf.page.xobjects as object, { [name]: form });
    pdf.save().transform(scale, 0, 0, -scale, x, baseline).addContent(`/${name} Do`).restore();
  }

  /** Joined letters have glyphs that stand for no one character, so they are drawn over hidden text. */
  function drawShaped(run: ShapedRun, x: number, baseline: number): void {
    const { font, characters } = run;
    const main = inner._fontSource;
    const plain = embedded.get(font) ?? unshaped(font, `NotoSans-Part${embedded.size}`);
    embedded.set(font, plain);
    const hidden = !needsNoShaping(run);
    if (hidden) drawOutlines(run, x, baseline);
    inner.font(plain);
    pdf.save();
    if (hidden) pdf.addContent('3 Tr');
    const stretch = widthOf(run) / measurePlain(characters);
    const horizontalScaling =
      Number.isFinite(stretch) && stretch > 0 ? Math.round(stretch * 10_000) / 100 : 100;
    drawPlain(characters, x, baseline, { baseline: 'alphabetic', horizontalScaling });
    pdf.restore();
    inner.font(main);
  }

  pdf.widthOfString = (text, options) => {
    const runs = runsIn(text);
    return runs ? sum(runs.map(widthOf)) : measurePlain(text, options);
  };

  inner._fragment = (text, x, y, options) => {
    const runs = runsIn(text.trimEnd());
    if (!runs) return drawPlain(text, x, y, options);
    const { ascent, unitsPerEm } = inner._fontSource;
    const baseline = y + (ascent * inner._fontSize) / unitsPerEm;
    const spare = options.lineWidth === undefined ? 0 : options.lineWidth - sum(runs.map(widthOf));
    let left = x + spare * { left: 0, justify: 0, center: 0.5, right: 1 }[options.align ?? 'left'];
    for (const run of runs) {
      if ('shaped' in run) drawShaped(run, left, baseline);
      else drawPlain(run.text, left, baseline, { baseline: 'alphabetic' });
      left += widthOf(run);
    }
  };
  pdf.font('regular');
}
