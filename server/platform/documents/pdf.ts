import { buffer } from 'node:stream/consumers';
import type { Download } from '#common/platform/api/fields.ts';
import type { Language } from '#common/platform/languages.ts';
import { PDF_TYPE } from '#common/platform/uploads.ts';
import { acquireSlot } from '../heavy-work.ts';
import type { Weight } from './fonts.ts';

export interface Letterhead {
  name: string;
  lines: string[];
  /** A JPEG or PNG. */
  logo?: Uint8Array;
}

export type Pdf = PDFKit.PDFDocument;

export const INK = {
  text: '#221f1a',
  soft: '#665e52',
  line: '#e7e0d4',
  accent: '#0f6b57',
  wash: '#e2f1ec',
  warn: '#7a4a00',
};
export const MARGIN = 50;
const FOOT_HEIGHT = 24;
const LOGO_SIZE = 54;
const LONGEST_REST_MS = 200;

export function widthOf(pdf: Pdf): number {
  return pdf.page.width - 2 * MARGIN;
}

export function style(pdf: Pdf, size: number, colour = INK.text, weight: Weight = 'regular'): Pdf {
  return pdf.font(weight).fontSize(size).fillColor(colour);
}

export function rule(pdf: Pdf, colour = INK.line): void {
  pdf
    .moveTo(MARGIN, pdf.y)
    .lineTo(MARGIN + widthOf(pdf), pdf.y)
    .lineWidth(0.75)
    .stroke(colour);
}

/** Starts a new page unless this one has room. Says whether it did. */
export function makeRoom(pdf: Pdf, height: number): boolean {
  if (pdf.y + height <= pdf.page.maxY()) return false;
  pdf.addPage();
  return true;
}

export function paragraph(pdf: Pdf, text: string): void {
  pdf.text(text, MARGIN, pdf.y, { width: widthOf(pdf) });
}

export function heading(pdf: Pdf, text: string): void {
  pdf.y += 16;
  // Enough for a table's header, a row and a total to follow it.
  makeRoom(pdf, 100);
  paragraph(style(pdf, 12, INK.text, 'bold'), text);
  pdf.y += 4;
}

/** Starts a page with a church's letterhead, and a title under it. */
export function startLetter(pdf: Pdf, { name, lines, logo }: Letterhead, title: string): void {
  pdf.addPage();
  const indent = logo ? LOGO_SIZE + 14 : 0;
  if (logo) pdf.image(Buffer.from(logo), MARGIN, MARGIN, { fit: [LOGO_SIZE, LOGO_SIZE] });
  const width = widthOf(pdf) - indent;
  style(pdf, 18, INK.accent, 'bold').text(name, MARGIN + indent, MARGIN - 4, { width });
  for (const line of lines) style(pdf, 9, INK.soft).text(line, { width });
  pdf.y = Math.max(pdf.y, logo ? MARGIN + LOGO_SIZE : 0) + 10;
  rule(pdf, INK.accent);
  pdf.y += 18;
  paragraph(style(pdf, 16, INK.text, 'bold'), title);
  pdf.y += 8;
}

/** Labels with their values. One with no value is left out. */
export function facts(pdf: Pdf, rows: [label: string, value: string | null | undefined][]): void {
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
export function keyFigure(pdf: Pdf, label: string, figure: string): void {
  const top = pdf.y + 10;
  pdf.roundedRect(MARGIN, top, widthOf(pdf), 62, 10).fill(INK.wash);
  style(pdf, 10, INK.accent).text(label, MARGIN + 16, top + 9);
  style(pdf, 22, INK.accent, 'bold').text(figure, MARGIN + 16, top + 23);
  pdf.y = top + 66;
}

interface PdfPlan {
  name: string;
  title: string;
  language: Language;
  /** At the foot of every page, beside its number. */
  foot: string;
  madeAt: Date;
  /** Made by a sweeper. It makes one at a time, for minutes, so nobody is made to wait for it. */
  background?: boolean;
}

type Draw = (pdf: Pdf) => Promise<void> | void;

async function drawPdf(plan: PdfPlan, draw: Draw): Promise<Download> {
  const { default: PdfDocument } = await import('pdfkit');
  const { printEveryScript } = await import('./every-script.ts');
  const pdf = new PdfDocument({
    size: 'A4',
    margins: { top: MARGIN, left: MARGIN, right: MARGIN, bottom: MARGIN + FOOT_HEIGHT },
    autoFirstPage: false,
    bufferPages: true,
    lang: plan.language,
    displayTitle: true,
    info: { Title: plan.title, CreationDate: plan.madeAt },
  });
  printEveryScript(pdf);
  await draw(pdf);

  const { count: pages } = pdf.bufferedPageRange();
  for (let index = 0; index < pages; index += 1) {
    pdf.switchToPage(index);
    // Text below the margin would otherwise start a new page.
    pdf.page.margins.bottom = 0;
    const top = pdf.page.height - MARGIN - 8;
    style(pdf, 8, INK.soft).text(plan.foot, MARGIN, top, { width: widthOf(pdf) - 60 });
    if (pages > 1)
      pdf.text(`${index + 1} / ${pages}`, MARGIN, top, { width: widthOf(pdf), align: 'right' });
  }
  pdf.end();
  return { name: `${plan.name}.pdf`, type: PDF_TYPE, content: await buffer(pdf) };
}

export async function makePdf(plan: PdfPlan, draw: Draw): Promise<Download> {
  if (plan.background) return drawPdf(plan, draw);
  const release = await acquireSlot('pdf');
  const start = performance.now();
  try {
    return await drawPdf(plan, draw);
  } finally {
    // Drawing holds the thread, so the next in line waits while other requests get as long again.
    setTimeout(release, Math.min(performance.now() - start, LONGEST_REST_MS));
  }
}
