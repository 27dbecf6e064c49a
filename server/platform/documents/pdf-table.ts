import { sum } from '#common/platform/money/split.ts';
import { INK, makeRoom, MARGIN, rule, style, widthOf, type Canvas } from './pdf-layout.ts';

export interface PdfColumn {
  title: string;
  /** Its part of the page's width, against those of the others. */
  share: number;
  /** Figures stand at the right. */
  figure?: true;
}

const PADDING = 5;
const GAP = 8;
const SIZE = 9.5;
/** Figures are measured a little larger than a table prints them. */
const MEASURED_SIZE = 9.6;
const FIGURE_GAP = 9;
const LABEL_WIDTH = { least: 110, most: 175 };

function boxesOf(
  pdf: Canvas,
  columns: PdfColumn[],
): { left: number; width: number; align: 'left' | 'right' }[] {
  const unit = widthOf(pdf) / sum(columns.map(({ share }) => share));
  return columns.map(({ share, figure }, index) => ({
    left:
      MARGIN +
      unit * sum(columns.slice(0, index).map((before) => before.share)) +
      (figure ? GAP : 0),
    width: unit * share - GAP,
    align: figure ? 'right' : 'left',
  }));
}

/**
 * A table that goes on over pages, with its header on each. `totals` are rows in bold at its end.
 * PDFKit's own table cannot keep rows together, so it would leave totals alone on a page.
 */
export function table(
  pdf: Canvas,
  columns: PdfColumn[],
  rows: string[][],
  totals: string[][] = [],
): void {
  const boxes = boxesOf(pdf, columns);
  const heightOf = (cells: string[]): number =>
    Math.max(...boxes.map((box, index) => pdf.heightOfString(cells[index] || ' ', box))) +
    2 * PADDING;
  function write(cells: string[], lineColour?: string): void {
    const [top, height] = [pdf.y, heightOf(cells)];
    for (const [index, box] of boxes.entries())
      pdf.text(cells[index] ?? '', box.left, top + PADDING, box);
    pdf.y = top + height;
    rule(pdf, lineColour);
  }
  const titles = columns.map(({ title }) => title);
  const styleHeader = (): Canvas => style(pdf, 8.5, INK.soft, 'bold');
  function writeHeader(): void {
    styleHeader();
    write(titles, INK.soft);
  }

  const all = [...rows, ...totals];
  const styleRow = (index: number): Canvas =>
    style(pdf, SIZE, INK.text, index < rows.length ? 'regular' : 'bold');
  /** The last row takes the totals along, so that they never stand alone on a page. */
  function roomFor(index: number): number {
    const together = all.slice(index, index === rows.length - 1 ? undefined : index + 1);
    return sum(
      together.map((cells, offset) => {
        styleRow(index + offset);
        return heightOf(cells);
      }),
    );
  }

  styleHeader();
  makeRoom(pdf, heightOf(titles) + roomFor(0));
  writeHeader();
  for (const [index, cells] of all.entries()) {
    if (index > 0 && makeRoom(pdf, roomFor(index))) writeHeader();
    styleRow(index);
    write(cells);
  }
}

/**
 * A table of labelled figures, whose first row is its titles and whose last is its total. No figure
 * is broken over lines: a table that is too wide is drawn in halves.
 */
export function fittedTable(pdf: Canvas, all: string[][]): void {
  const [[title = '', ...titles] = [], ...rows] = all;
  style(pdf, MEASURED_SIZE, INK.text, 'bold');
  const widths = titles.map(
    (_, index) =>
      Math.max(...all.map((row) => pdf.widthOfString(row[index + 1] ?? ''))) + FIGURE_GAP,
  );
  const left = widthOf(pdf) - sum(widths);
  if (left < LABEL_WIDTH.least && titles.length > 1) {
    const half = 1 + Math.ceil(titles.length / 2);
    fittedTable(
      pdf,
      all.map((row) => row.slice(0, half)),
    );
    pdf.y += 12;
    return fittedTable(
      pdf,
      all.map((row) => row.toSpliced(1, half - 1)),
    );
  }
  const labelWidth = Math.min(left, LABEL_WIDTH.most);
  const figures = titles.map((each, index): PdfColumn => ({
    title: each,
    share: (widths[index] ?? 0) + (left - labelWidth) / titles.length,
    figure: true,
  }));
  return table(pdf, [{ title, share: labelWidth }, ...figures], rows.slice(0, -1), rows.slice(-1));
}
