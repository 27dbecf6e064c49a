import { setImmediate as nextTurn } from 'node:timers/promises';
import { sum } from '#common/platform/money/split.ts';
import { INK, makeRoom, MARGIN, rule, style, widthOf, type Pdf } from './pdf.ts';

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

function boxesOf(
  pdf: Pdf,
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
export async function table(
  pdf: Pdf,
  columns: PdfColumn[],
  rows: string[][],
  totals: string[][] = [],
): Promise<void> {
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
  const styleHeader = (): Pdf => style(pdf, 8.5, INK.soft, 'bold');
  function writeHeader(): void {
    styleHeader();
    write(titles, INK.soft);
  }

  const all = [...rows, ...totals];
  const styleRow = (index: number): Pdf =>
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
    if (index > 0 && makeRoom(pdf, roomFor(index))) {
      writeHeader();
      // Laying out text is slow, and requests are waiting.
      await nextTurn();
    }
    styleRow(index);
    write(cells);
  }
}
