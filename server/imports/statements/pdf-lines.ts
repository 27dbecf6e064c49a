/** Some text on a page, in points from its top left corner. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  /** Of its baseline. */
  y: number;
  size: number;
}

export interface PdfLine {
  y: number;
  size: number;
  /** From left to right, with the words of one phrase joined. */
  pieces: Piece[];
}

type Span = Pick<Piece, 'left' | 'right'>;

/** In parts of the text's size. A space is about a quarter. */
const WIDEST_SPACE = 0.45;
const NARROWEST_SPACE = 0.1;

export function linesOn(page: Piece[]): PdfLine[] {
  const lines: PdfLine[] = [];
  for (const piece of page.toSorted((one, other) => one.y - other.y)) {
    const last = lines.at(-1);
    if (last && piece.y - last.y < last.size / 4) last.pieces.push(piece);
    else lines.push({ y: piece.y, size: piece.size, pieces: [piece] });
  }
  return lines.map((line) => ({ ...line, pieces: phrasesIn(line) }));
}

function phrasesIn({ pieces, size }: PdfLine): Piece[] {
  const phrases: Piece[] = [];
  for (const piece of pieces.sort((one, other) => one.left - other.left)) {
    const last = phrases.at(-1);
    const gap = piece.left - (last?.right ?? -Infinity);
    if (!last || gap > size * WIDEST_SPACE) phrases.push({ ...piece });
    // Some programs make text bold by printing it twice.
    else if (gap > -size || piece.text !== last.text) {
      last.text += `${gap > size * NARROWEST_SPACE ? ' ' : ''}${piece.text}`;
      last.right = Math.max(last.right, piece.right);
    }
  }
  return phrases;
}

/** Negative for spans that lie apart. */
function overlap(one: Span, other: Span): number {
  return Math.min(one.right, other.right) - Math.max(one.left, other.left);
}

/** Joins the pieces that lie over each other into one, top to bottom. */
export function stacked(pieces: Piece[]): Piece[] {
  const stacks: (Span & { pieces: Piece[] })[] = [];
  for (const piece of pieces.toSorted((one, other) => one.left - other.left)) {
    const last = stacks.at(-1);
    if (!last || piece.left >= last.right) stacks.push({ ...piece, pieces: [piece] });
    else {
      last.right = Math.max(last.right, piece.right);
      last.pieces.push(piece);
    }
  }
  return stacks.map(({ left, right, pieces: each }) => ({
    left,
    right,
    y: 0,
    size: 0,
    text: each
      .sort((one, other) => one.y - other.y)
      .map(({ text }) => text)
      .join(' '),
  }));
}

export function nearest(spans: Span[], piece: Span): number {
  const overlaps = spans.map((span) => overlap(span, piece));
  return overlaps.indexOf(Math.max(...overlaps));
}

/**
 * Widens each title to the text that stands under it. Figures are often set to the right of a
 * column whose title is on the left, and then lie nearer to the next title.
 */
export function columnSpans(titles: Piece[], body: Piece[]): Span[] {
  const spans = titles.map(({ left, right }) => ({ left, right }));
  const bands = stacked(body);
  const isBare = titles.map((title) => !bands.some((band) => overlap(band, title) > 0));
  for (const band of bands) {
    const [over, another] = titles.filter((title) => overlap(band, title) > 0);
    const before = titles.findLastIndex(({ right }) => right <= band.left);
    const span = over ? spans[titles.indexOf(over)] : isBare[before] && spans[before];
    if (!span || another) continue;
    span.left = Math.min(span.left, band.left);
    span.right = Math.max(span.right, band.right);
  }
  return spans;
}
