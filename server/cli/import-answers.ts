import type { PersonAnswer, PersonQuestion, WordAnswer } from '#common/imports/api/imports.ts';
import { DECIMAL_MARKS, IMPORT_COLUMNS, type DateOrder } from '#common/imports/imports.ts';
import type { ImportColumns } from '#server/imports/core/import-kind.ts';
import type { Choices } from '#server/imports/core/tables/imports.ts';
import { OperatorError } from '#server/platform/operator-error.ts';

export interface ImportFlags {
  dryRun?: boolean;
  dates?: string;
  decimals?: string;
  columns?: string;
  year?: string;
  sheet?: string;
  church?: string;
  words?: string;
  same?: string;
  different?: string;
}

const DATE_FLAGS = new Map<string, DateOrder>([
  ['day-first', 'day_first'],
  ['month-first', 'month_first'],
]);

/** Such as `status:Visitor=active,sex:1=male`. A word may have a comma in it. */
function readWords(flag: string, columns: ImportColumns): WordAnswer[] {
  return flag.split(/(?<==\w+),\s*/u).map((part) => {
    const [, key, word = '', meaning = ''] = /^(\w+):(.+)=(\w+)$/su.exec(part) ?? [];
    const column = IMPORT_COLUMNS.find((each) => each === key);
    const choices = column && columns[column]?.askAmong;
    if (!choices)
      throw new OperatorError(
        `--words cannot take "${part}". Write it like "status:Visitor=active,sex:1=male".`,
      );
    if (meaning !== 'blank' && !choices.includes(meaning))
      throw new OperatorError(`"${word}" must mean one of: ${choices.join(', ')}, blank.`);
    return { column, word, value: meaning === 'blank' ? null : meaning };
  });
}

/** Such as `date=1,amount=4,fee=none`. */
function readColumns(flag: string, columns: ImportColumns): Choices['columns'] {
  const places = flag.split(',').map((part) => {
    const [, key = '', number] = /^(\w+)=(?:([1-9]\d{0,2})|none)$/u.exec(part.trim()) ?? [];
    if (!Object.hasOwn(columns, key))
      throw new OperatorError(
        `--columns cannot take "${part}". Write it like "date=1,amount=4,fee=none", with any of: ${Object.keys(columns).join(', ')}.`,
      );
    return [key, number === undefined ? null : Number(number) - 1] as const;
  });
  return Object.fromEntries(places);
}

export function choicesOf(flags: ImportFlags, columns: ImportColumns): Choices {
  const { dates, words, decimals, year, sheet } = flags;
  const dateOrder = DATE_FLAGS.get(dates ?? '');
  if (dates !== undefined && !dateOrder)
    throw new OperatorError('--dates must be day-first or month-first.');
  const decimalMark = DECIMAL_MARKS.find((mark) => mark === decimals);
  if (decimals !== undefined && !decimalMark)
    throw new OperatorError('--decimals must be point or comma.');
  if (year !== undefined && !/^(?:19|20)\d\d$/u.test(year))
    throw new OperatorError('--year takes four digits, such as 2024.');
  return {
    date_order: dateOrder,
    decimal_mark: decimalMark,
    year: year === undefined ? undefined : Number(year),
    sheet,
    columns: flags.columns === undefined ? undefined : readColumns(flags.columns, columns),
    words: words === undefined ? [] : readWords(words, columns),
  };
}

/** What `--same` and `--different` say of the rows that are in doubt. A row that no longer is needs no answer. */
export function answersOf(flags: ImportFlags, questions: PersonQuestion[]): PersonAnswer[] {
  const [same, different] = (['same', 'different'] as const).map((flag) => {
    const rows = flags[flag];
    if (rows !== undefined && !/^\d+(?:, ?\d+)*$/u.test(rows))
      throw new OperatorError(`--${flag} takes the numbers of rows, such as 2,5.`);
    return new Set(rows?.split(',').map(Number));
  });
  return questions.flatMap(({ row, candidates: [only, other] }): PersonAnswer[] => {
    if (!same?.has(row)) return different?.has(row) ? [{ row, same_as: null }] : [];
    if (different?.has(row))
      throw new OperatorError(`Row ${row} cannot be both the same and different.`);
    if (!only || other)
      throw new OperatorError(
        `Row ${row} may be one of several. Give it a member number, or import the file in the app.`,
      );
    return [{ row, same_as: only._id }];
  });
}
