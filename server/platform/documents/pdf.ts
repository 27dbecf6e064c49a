import type { Download } from '#common/platform/api/fields.ts';
import { PDF_TYPE } from '#common/platform/uploads.ts';
import { runHeavy } from '../heavy-work.ts';
import { openDocument } from './open-document.ts';
import { BLOCKS, type Block } from './pdf-blocks.ts';
import type { Canvas } from './pdf-layout.ts';
import type { PdfFacts } from './write-pdf.ts';

export { INK, MARGIN, type Letterhead } from './pdf-layout.ts';
export type { PdfColumn } from './pdf-table.ts';

/** Lists a document's blocks in order. They are laid out in another thread. */
export type Pdf = {
  [Name in keyof typeof BLOCKS]: (typeof BLOCKS)[Name] extends (
    pdf: Canvas,
    ...data: infer Data
  ) => unknown
    ? (...data: Data) => void
    : never;
} & {
  /** Has the blocks so far drawn. Between the parts of a long document, it lets others in. */
  flush(): Promise<void>;
};

interface PdfPlan extends PdfFacts {
  name: string;
  /** At the foot of every page, beside its number. */
  foot: string;
  /** Made by a sweeper. It makes one at a time, for minutes, so nobody is made to wait for it. */
  background?: boolean;
}

type Draw = (pdf: Pdf) => Promise<void> | void;

async function drawPdf(
  { name, foot, title, language, madeAt }: PdfPlan,
  draw: Draw,
): Promise<Download> {
  const file = await openDocument('pdf', { title, language, madeAt });
  const blocks: Block[] = [];
  const listers = (Object.keys(BLOCKS) as Block[0][]).map((block) => [
    block,
    (...data: unknown[]) => blocks.push([block, ...data]),
  ]);
  async function flush(): Promise<void> {
    await file.add(blocks.splice(0));
  }
  const pdf = { ...Object.fromEntries(listers), flush } as Pdf;
  try {
    await draw(pdf);
    pdf.endPart(foot);
    await flush();
    return { name: `${name}.pdf`, type: PDF_TYPE, content: Buffer.from(await file.end()) };
  } finally {
    file.close();
  }
}

export function makePdf(plan: PdfPlan, draw: Draw): Promise<Download> {
  return plan.background ? drawPdf(plan, draw) : runHeavy('pdf', () => drawPdf(plan, draw));
}
