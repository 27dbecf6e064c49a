import type { Download } from '#common/api/fields.ts';
import { formatDay } from '#common/days.ts';
import type { Language } from '#common/languages.ts';
import type { Currency } from '#common/money/currencies.ts';
import { formatAmount } from '#common/money/format-money.ts';
import type { Stretch } from '#common/periods.ts';
import { addUp, type ReturnFigure } from '#common/returns/figures.ts';
import { formatStretch } from '#common/returns/months.ts';
import type { LocalContext } from '../../context.ts';
import { table, type PdfColumn } from '../../documents/pdf-table.ts';
import {
  facts,
  INK,
  makePdf,
  paragraph,
  startLetter,
  style,
  type Pdf,
} from '../../documents/pdf.ts';
import { letterheadOf } from '../churches/letterhead.ts';
import type { Church } from '../churches/tables.ts';
import { translatorFor, type Translate } from '../messages/translate.ts';
import { todayAt } from './assembly.ts';

interface Cover {
  /** The file's name, without its ending. */
  name: string;
  title: string;
  church: Church;
  period: Stretch & { month: string };
  language: Language;
}

interface FigureColumns<Name> {
  /** That of the labels' column. */
  title: string;
  /** Its width, where each figure's is 3. */
  share?: number;
  names: readonly Name[];
  currency: Currency;
}

export function figureTitle(t: Translate, name: ReturnFigure): string {
  return t(`returns.figure.${name}`);
}

export function warn(pdf: Pdf, text: string): void {
  pdf.y += 4;
  paragraph(style(pdf, 9, INK.warn, 'bold'), text);
}

/** A table of labelled rows and their total, with these of their figures. */
export function figureTable<Name extends ReturnFigure>(
  pdf: Pdf,
  t: Translate,
  { title, share = 5, names, currency }: FigureColumns<Name>,
  rows: (Record<`${Name}_minor`, number> & { name: string })[],
): Promise<void> {
  const cells = (label: string, row: Record<`${Name}_minor`, number>): string[] => [
    label,
    ...names.map((name) => formatAmount(row[`${name}_minor`], currency)),
  ];
  return table(
    pdf,
    [
      { title, share },
      ...names.map((name): PdfColumn => ({ title: figureTitle(t, name), share: 3, figure: true })),
    ],
    rows.map((row) => cells(row.name, row)),
    [cells(t('messages.total'), addUp(names, rows))],
  );
}

/** A letter from a church about a month. */
export async function printMonth(
  ctx: LocalContext,
  { name, church, period, language, ...cover }: Cover,
  draw: (pdf: Pdf) => Promise<void>,
): Promise<Download> {
  const t = translatorFor(language);
  const monthName = new Date(period.month).toLocaleDateString(language, {
    month: 'long',
    year: 'numeric',
    timeZone: 'UTC',
  });
  const title = `${cover.title}: ${monthName}`;
  const letterhead = await letterheadOf(ctx.db, church.id);
  const foot = t('documents.made_on', { date: formatDay(todayAt(ctx, church)) });
  return makePdf({ name, title, language, foot, madeAt: ctx.clock.now() }, async (pdf) => {
    startLetter(pdf, letterhead, title);
    facts(pdf, [[t('documents.period'), formatStretch(period)]]);
    await draw(pdf);
    if (ctx.config.demo) warn(pdf, `${t('documents.demo')} ${t('returns.invented')}`);
  });
}
