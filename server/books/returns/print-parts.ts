import { addUp, type ReturnFigure } from '#common/books/returns/figures.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import type { DateSpan } from '#common/platform/periods.ts';
import { letterheadOf } from '#server/churches/core/letterhead.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { table, type PdfColumn } from '#server/platform/documents/pdf-table.ts';
import {
  facts,
  INK,
  makePdf,
  paragraph,
  startLetter,
  style,
  widthOf,
  type Pdf,
} from '#server/platform/documents/pdf.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';

/** In points. Figures are measured a little larger than a table prints them. */
const FIGURE_SIZE = 9.6;
const FIGURE_GAP = 9;
const LABEL_WIDTH = { least: 110, most: 175 };

interface Cover {
  /** The file's name, without its ending. */
  name: string;
  title: string;
  church: Church;
  period: DateSpan & { month: string };
  language: Language;
}

interface FigureColumns<Name> {
  /** That of the labels' column. */
  title: string;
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

/** A table of labelled rows and their total. No figure is broken over lines: a table that is too wide is drawn in halves. */
export async function figureTable<Name extends ReturnFigure>(
  pdf: Pdf,
  t: Translate,
  { title, names, currency }: FigureColumns<Name>,
  rows: (Record<`${Name}_minor`, number> & { name: string })[],
): Promise<void> {
  const all = [...rows, { ...addUp(names, rows), name: t('messages.total') }];
  const cellOf = (row: Record<`${Name}_minor`, number>, name: Name): string =>
    formatAmount(row[`${name}_minor`], currency);
  style(pdf, FIGURE_SIZE, INK.text, 'bold');
  const widths = names.map((name) => {
    const texts = [figureTitle(t, name), ...all.map((row) => cellOf(row, name))];
    return Math.max(...texts.map((text) => pdf.widthOfString(text))) + FIGURE_GAP;
  });
  const left = widthOf(pdf) - sum(widths);
  if (left < LABEL_WIDTH.least && names.length > 1) {
    const half = Math.ceil(names.length / 2);
    await figureTable(pdf, t, { title, names: names.slice(0, half), currency }, rows);
    pdf.y += 12;
    return figureTable(pdf, t, { title, names: names.slice(half), currency }, rows);
  }
  const labelWidth = Math.min(left, LABEL_WIDTH.most);
  const cells = all.map((row) => [row.name, ...names.map((name) => cellOf(row, name))]);
  return table(
    pdf,
    [
      { title, share: labelWidth },
      ...names.map((name, index): PdfColumn => ({
        title: figureTitle(t, name),
        share: (widths[index] ?? 0) + (left - labelWidth) / names.length,
        figure: true,
      })),
    ],
    cells.slice(0, -1),
    cells.slice(-1),
  );
}

/** A letter from a church about a month. */
export async function printMonth(
  ctx: LocalContext,
  { name, church, period, language, ...cover }: Cover,
  draw: (pdf: Pdf) => Promise<void>,
): Promise<Download> {
  const t = translatorFor(language);
  const title = `${cover.title}: ${formatMonth(period.month, language, 'long')}`;
  const letterhead = await letterheadOf(ctx.db, church.id);
  const foot = t('documents.made_on', { date: formatDay(todayAt(ctx, church)) });
  return makePdf({ name, title, language, foot, madeAt: ctx.clock.now() }, async (pdf) => {
    startLetter(pdf, letterhead, title);
    facts(pdf, [[t('documents.period'), formatDateSpan(period)]]);
    await draw(pdf);
    if (ctx.config.demo) warn(pdf, `${t('documents.demo')} ${t('returns.invented')}`);
  });
}
