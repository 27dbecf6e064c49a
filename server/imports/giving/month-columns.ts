import { foldName } from '#common/platform/fold-name.ts';
import { splitTitle } from '../core/currency-marks.ts';
import type { FoundTable } from '../core/find-table.ts';
import type { Findings } from '../core/money-file.ts';
import { monthsNamed, recentYear } from '../core/read-date.ts';

export interface MonthColumn {
  index: number;
  title: string;
  /** From 1. */
  month: number;
  /** Where its title is a whole date, as a Sunday's is. */
  date?: string;
  year?: number;
  /** How many New Years lie between the book's first month and this. */
  yearsOn: number;
}

const MONTH_AND_YEAR = /^(?:(\d{4}) ?)?(\p{L}{3,9})(?: ?(\d{4}|\d\d))?$/u;
const IN_FIGURES = /^(?:(\d{4}) (\d\d?)(?: (\d\d))?|(\d\d?) (\d{4}))$/u;
const WHOLE_DATE =
  /\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?(?:st|nd|rd|th|\.)? \p{L}{3,9}\.?,? \d{4}|\p{L}{3,9} \d\d?, \d{4}/gu;
const YEARS = /(?<!\d)((?:19|20)\d\d)(?: ?[-–/] ?(\d{4}|\d\d))?(?!\d)/gu;

function monthIn(
  title: string,
  today: string,
): Pick<MonthColumn, 'month' | 'year' | 'date'> | undefined {
  const folded = foldName(splitTitle(title).title);
  const [, yearFirst, word, yearLast] = MONTH_AND_YEAR.exec(folded) ?? [];
  if (word !== undefined) {
    const [month, other] = monthsNamed(word);
    const year = yearFirst ?? (yearLast?.length === 2 ? recentYear(yearLast, today) : yearLast);
    return month && !other ? { month, year: year ? Number(year) : undefined } : undefined;
  }
  const [, year, month, date, monthFirst, yearSecond] = IN_FIGURES.exec(folded) ?? [];
  const number = Number(month ?? monthFirst);
  return number >= 1 && number <= 12
    ? { month: number, year: Number(year ?? yearSecond), date }
    : undefined;
}

/** The columns that are titled as months, oldest first. */
export function findMonths({ header }: FoundTable, today: string): MonthColumn[] {
  const months = header.cells.flatMap((title, index) => {
    const month = monthIn(title, today);
    return month ? { ...month, index, title, yearsOn: 0 } : [];
  });
  const stepsBack = months.filter(
    ({ month }, at) => (months[at + 1]?.month ?? 0) === ((month + 10) % 12) + 1,
  );
  if (stepsBack.length > (months.length - 1) / 2) months.reverse();
  for (const [at, column] of months.entries()) {
    const before = months[at - 1];
    if (before) column.yearsOn = before.yearsOn + Number(column.month < before.month);
  }
  return months;
}

/** A whole date may be the day on which the book was printed, and is passed over. */
export function yearsIn(text: string): number[] {
  return Array.from(text.replace(WHOLE_DATE, '').matchAll(YEARS)).flatMap(([, first, second]) =>
    second === undefined ? [Number(first)] : [Number(first), Number(first) + 1],
  );
}

/** The year of the first month, if the lines above the titles or the sheet's name leave no doubt. */
function statedYear({ above, sheet }: FoundTable, months: MonthColumn[]): number | undefined {
  const years = yearsIn([sheet, ...above.flatMap(({ cells }) => cells)].join(' | '));
  const distinct = [...new Set(years)].sort((one, other) => one - other);
  const spanned = (months.at(-1)?.yearsOn ?? 0) + 1;
  const [first] = distinct;
  return first !== undefined &&
    distinct.length === spanned &&
    distinct.at(-1) === first + spanned - 1
    ? first
    : undefined;
}

/** The year of the book's first month: from a month's title, the uploader's answer, or what stands above the titles. */
export function firstYearOf(
  table: FoundTable,
  months: MonthColumn[],
  chosen: number | undefined,
): number | undefined {
  const dated = months.find(({ year }) => year !== undefined);
  return dated?.year === undefined
    ? (chosen ?? statedYear(table, months))
    : dated.year - dated.yearsOn;
}

/**
 * Refuses titles that do not run as a calendar does. `Jan 14` and `Jan 21` may be Sundays, and a
 * gap may hide a month that is misspelt.
 */
export function checkMonths(
  { header }: FoundTable,
  months: MonthColumn[],
  findings: Findings,
): void {
  const dated = months.find(({ year }) => year !== undefined);
  for (const [at, { month, date = '', year, yearsOn, index, title }] of months.entries()) {
    const before = months[at - 1];
    if (!before) continue;
    const step = (month - before.month + 12) % 12;
    const isLater = step > 0 || date > (before.date ?? '');
    const hidesMonth = step > 1 && Math.abs(index - before.index) > 1;
    const isInItsYear =
      year === undefined || year - yearsOn === (dated?.year ?? 0) - (dated?.yearsOn ?? 0);
    // Months in no order at all would each seem to begin a year.
    if (!isLater || hidesMonth || !isInItsYear || step > 6)
      findings.refuse(header.row, null, title, 'month_out_of_order', before.title);
  }
}
