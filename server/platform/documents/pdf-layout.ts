import type { Weight } from './fonts.ts';

export interface Letterhead {
  name: string;
  lines: string[];
  /** A JPEG or PNG. */
  logo?: Uint8Array;
}

export type Canvas = PDFKit.PDFDocument;

export const INK = {
  text: '#221f1a',
  soft: '#665e52',
  line: '#e7e0d4',
  accent: '#0f6b57',
  wash: '#e2f1ec',
  warn: '#7a4a00',
};
export const MARGIN = 50;
const LOGO_SIZE = 54;

export function widthOf(pdf: Canvas): number {
  return pdf.page.width - 2 * MARGIN;
}

export function style(
  pdf: Canvas,
  size: number,
  colour = INK.text,
  weight: Weight = 'regular',
): Canvas {
  return pdf.font(weight).fontSize(size).fillColor(colour);
}

export function rule(pdf: Canvas, colour = INK.line): void {
  pdf
    .moveTo(MARGIN, pdf.y)
    .lineTo(MARGIN + widthOf(pdf), pdf.y)
    .lineWidth(0.75)
    .stroke(colour);
}

/** Starts a new page unless this one has room. Says whether it did. */
export function makeRoom(pdf: Canvas, height: number): boolean {
  if (pdf.y + height <= pdf.page.maxY()) return false;
  pdf.addPage();
  return true;
}

export function paragraph(
  pdf: Canvas,
  text: string,
  size: number,
  colour?: string,
  weight?: Weight,
): void {
  style(pdf, size, colour, weight).text(text, MARGIN, pdf.y, { width: widthOf(pdf) });
}

export function heading(pdf: Canvas, text: string): void {
  pdf.y += 16;
  // Enough for a table's header, a row and a total to follow it.
  makeRoom(pdf, 100);
  paragraph(pdf, text, 12, INK.text, 'bold');
  pdf.y += 4;
}

/** Starts a page with a church's letterhead, and a title under it. */
export function startLetter(pdf: Canvas, { name, lines, logo }: Letterhead, title: string): void {
  pdf.addPage();
  const indent = logo ? LOGO_SIZE + 14 : 0;
  if (logo) pdf.image(Buffer.from(logo), MARGIN, MARGIN, { fit: [LOGO_SIZE, LOGO_SIZE] });
  const width = widthOf(pdf) - indent;
  style(pdf, 18, INK.accent, 'bold').text(name, MARGIN + indent, MARGIN - 4, { width });
  for (const line of lines) style(pdf, 9, INK.soft).text(line, { width });
  pdf.y = Math.max(pdf.y, logo ? MARGIN + LOGO_SIZE : 0) + 10;
  rule(pdf, INK.accent);
  pdf.y += 18;
  paragraph(pdf, title, 16, INK.text, 'bold');
  pdf.y += 8;
}

/** Labels with their values. One with no value is left out. */
export function facts(
  pdf: Canvas,
  rows: [label: string, value: string | null | undefined][],
): void {
  const labelWidth = 130;
  for (const [label, value] of rows) {
    if (!value) continue;
    makeRoom(pdf, 16);
    const top = pdf.y;
    const labelEnd = style(pdf, 10, INK.soft).text(label, MARGIN, top, { width: labelWidth - 8 }).y;
    style(pdf, 10).text(
      value.replace(/\s+/gu, (gap) => (/[\r\n\t]/u.test(gap) ? ' ' : gap)),
      MARGIN + labelWidth,
      top,
      {
        width: widthOf(pdf) - labelWidth,
      },
    );
    pdf.y = Math.max(pdf.y, labelEnd) + 2;
  }
}

/** The figure that the document is about. */
export function keyFigure(pdf: Canvas, label: string, figure: string): void {
  const top = pdf.y + 10;
  pdf.roundedRect(MARGIN, top, widthOf(pdf), 62, 10).fill(INK.wash);
  style(pdf, 10, INK.accent).text(label, MARGIN + 16, top + 9);
  style(pdf, 22, INK.accent, 'bold').text(figure, MARGIN + 16, top + 23);
  pdf.y = top + 66;
}

export function newPage(pdf: Canvas): void {
  pdf.addPage();
}

/** In points. */
export function space(pdf: Canvas, height: number): void {
  pdf.y += height;
}

/** Writes a foot and a number on each page since the last part, which then leave memory. */
export function endPart(pdf: Canvas, foot: string, twoSided = false): void {
  const { start, count: pages } = pdf.bufferedPageRange();
  for (let index = 0; index < pages; index += 1) {
    pdf.switchToPage(start + index);
    // Text below the margin would otherwise start a new page.
    pdf.page.margins.bottom = 0;
    const top = pdf.page.height - MARGIN - 8;
    style(pdf, 8, INK.soft).text(foot, MARGIN, top, { width: widthOf(pdf) - 40 });
    if (pages > 1)
      pdf.text(`${index + 1} / ${pages}`, MARGIN, top, { width: widthOf(pdf), align: 'right' });
  }
  if (twoSided && pages % 2 === 1) pdf.addPage();
  pdf.flushPages();
}
