import type { DateOrder } from '#common/imports/imports.ts';
import { addDays } from '#common/platform/days.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import { CellProblem, type CellSetting } from './import-kind.ts';

/** Excel counts days from here, and shows the count if a cell loses its format. */
const EXCEL_EPOCH = '1899-12-30';
const LEAP_YEAR = '2000';
/** A slip this far into the future is still named as one. */
const YEARS_AHEAD = 20;
const TIME = /(?:T|,? )\d{1,2}:\d\d.*/su;
const DAY_AND_MONTH = /^(\d{1,2}) ?[-/. ] ?(\d{1,2})(?: ?[-/. ] ?(\d{4}|\d\d))?\.?$/u;
const YEAR_FIRST = /^(\d{4})(?:[-/. ](\d{1,2})[-/. ](\d{1,2})|(\d\d)(\d\d))$/u;

/** `--08-17`, or a year that programs write for none: 0000, .NET's 0001, ChurchTools' 1004 and Apple's 1604. */
const NO_YEAR = /^(?:-?|0{1,4}|0001|1004|1604)-(\d{1,2})-(\d{1,2})$/u;
const YEAR_ONLY = /^(?:19|20)\d\d(?:-0+-0+)?$/u;

const MONTH_NAMES = Array.from({ length: 12 }, (_, month) =>
  LANGUAGES.map((language) =>
    foldName(
      new Date(Date.UTC(2000, month)).toLocaleString(language, { month: 'long', timeZone: 'UTC' }),
    ),
  ),
);

type Parts = [year: string | undefined, month: string | undefined, day: string | undefined];

/** The months, from 1, whose name in any language begins with a folded word. */
export function monthsNamed(word: string): number[] {
  const opening = word === 'mrz' ? 'marz' : word;
  return MONTH_NAMES.flatMap((names, index) =>
    names.some((name) => name.startsWith(opening)) ? index + 1 : [],
  );
}

/** The year that two digits stand for, in the date of a payment. */
export function recentYear(digits: string, today: string): string {
  return `${Number(digits) <= Number(today.slice(2, 4)) + YEARS_AHEAD ? 20 : 19}${digits}`;
}

/** Such as `4th March 1990`, `Mar 4, 1990` or `4 de março de 1990`. */
function inWords(typed: string): Parts {
  const words = foldName(typed).match(/\d+|\p{L}{3,}/gu) ?? [];
  const months = words.flatMap(monthsNamed);
  const [first, second, ...more] = words.filter((word) => /^\d/u.test(word));
  const month = months.length === 1 && more.length === 0 ? String(months[0]) : undefined;
  return first?.length === 4 ? [first, month, second] : [second, month, first];
}

function partsOf(cell: string, order: DateOrder): Parts {
  const typed = cell.replace(TIME, '');
  const [, month, day] = NO_YEAR.exec(typed) ?? [];
  if (month !== undefined) return [undefined, month, day];
  const yearFirst = YEAR_FIRST.exec(
    /^\d{5}(?:\.\d+)?$/u.test(typed) ? addDays(EXCEL_EPOCH, Math.floor(Number(typed))) : typed,
  );
  if (yearFirst) return [yearFirst[1], yearFirst[2] ?? yearFirst[4], yearFirst[3] ?? yearFirst[5]];
  const [, first, second, year] = DAY_AND_MONTH.exec(typed) ?? [];
  if (first === undefined) return inWords(typed);
  return order === 'day_first' ? [year, second, first] : [year, first, second];
}

/** What one cell says of the order of day and month: which it must be, that it could be either, or nothing. */
export function orderShownBy(cell: string): DateOrder | 'either' | undefined {
  const [, first = 0, second = 0] = DAY_AND_MONTH.exec(cell.replace(TIME, ''))?.map(Number) ?? [];
  if (first === second || Math.min(first, second) === 0 || Math.min(first, second) > 12)
    return undefined;
  if (first > 12) return 'day_first';
  return second > 12 ? 'month_first' : 'either';
}

/** What programs write where there is no date: zeros, .NET's first day and Outlook's last. */
export function isNoDate(cell: string): boolean {
  return /^(?:[-/. 0]+|0001-01-01|0?1\D0?1\D(?:0001|4501))$/u.test(cell.replace(TIME, ''));
}

/** A day that is past, as `YYYY-MM-DD`, or as `--MM-DD` if it has no year. */
export function readPastDate(
  cell: string,
  { dateOrder, today, isRecent }: CellSetting,
): string | CellProblem {
  if (YEAR_ONLY.test(cell)) return new CellProblem('year_only');
  const [digits, month = '', date = ''] = partsOf(cell, dateOrder);
  const typedYear = isRecent && digits?.length === 2 ? recentYear(digits, today) : digits;
  const rest = `-${month.padStart(2, '0')}-${date.padStart(2, '0')}`;
  const year = typedYear?.length === 2 ? `19${typedYear}` : typedYear;
  const day = `${year ?? LEAP_YEAR}${rest}`;
  if (
    !/^[12]\d{3}-\d\d-\d\d$/u.test(day) ||
    Number.isNaN(Date.parse(day)) ||
    addDays(day, 0) !== day
  )
    return new CellProblem('bad_date');
  if (year === undefined) return `-${rest}`;
  if (year !== typedYear && `20${typedYear}${rest}` <= today) return new CellProblem('short_year');
  return day > today ? new CellProblem('future_date') : day;
}
