import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import type { Language } from '#common/platform/languages.ts';
import type { Writer } from './document-thread.ts';
import { printEveryScript } from './every-script.ts';
import { BLOCKS, type Block } from './pdf-blocks.ts';
import { MARGIN } from './pdf-layout.ts';

const FOOT_HEIGHT = 24;

export interface PdfFacts {
  title: string;
  language: Language;
  madeAt: Date;
}

/** The whole file comes at the end. */
export function writePdf({ title, language, madeAt }: PdfFacts): Writer<Block> {
  const pdf = new PdfDocument({
    size: 'A4',
    margins: { top: MARGIN, left: MARGIN, right: MARGIN, bottom: MARGIN + FOOT_HEIGHT },
    autoFirstPage: false,
    bufferPages: true,
    lang: language,
    displayTitle: true,
    info: { Title: title, CreationDate: madeAt },
  });
  printEveryScript(pdf);
  return {
    add(blocks) {
      for (const [name, ...data] of blocks) Reflect.apply(BLOCKS[name], undefined, [pdf, ...data]);
      return new Uint8Array();
    },
    end() {
      pdf.end();
      return buffer(pdf);
    },
  };
}
