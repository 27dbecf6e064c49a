import type { ImportPreview, ImportProblem, WordQuestion } from '#common/imports/api/imports.ts';
import { DATE_ORDERS, type DateOrder, type ImportColumnKey } from '#common/imports/imports.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { inSlices } from '#server/platform/give-way.ts';
import { findTable, keysOf, type FoundTable, type Matches, type Repeats } from './find-table.ts';
import { GARBLED } from './garbled.ts';
import { SHOWN_NUL, type GridLine } from './grid.ts';
import {
  CellProblem,
  type CellSetting,
  type ImportColumn,
  type ImportColumns,
  type ReadRow,
} from './import-kind.ts';
import { orderShownBy, readPastDate } from './read-date.ts';
import type { Choices } from './tables/imports.ts';
import { UnknownWords } from './unknown-words.ts';

/** What people write for "nothing", and a formula's error, which a workbook gives as no value. */
const BLANK = /^(?:[-–—]+|#?n\/a|null|nil|none|#(?:ref!|value!|name\?|div\/0!|num!|null!))$/iu;
/** What some programs export for a blank. In any other case of letters it is a name. */
const NOT_A_NUMBER = 'NaN';
const ROWS_PER_REPORT = 2000;
const SHOWN_LENGTH = 100;

export interface ReadTable {
  table: FoundTable;
  choices: Choices;
  matches: Matches;
  repeats: Repeats;
  rows: ReadRow<ImportColumns>[];
  problems: ImportProblem[];
  /** Cells that could not be read, and that their rows can do without. */
  leftOut: ImportProblem[];
  wordQuestions: WordQuestion[];
  dateOrder: DateOrder | null;
  dateQuestion: ImportPreview['date_question'];
}

interface Placed {
  key: ImportColumnKey;
  column: ImportColumn;
  index: number;
  needed: boolean;
}

export function isNeeded(column: ImportColumn | undefined, matches: Matches): boolean {
  return (
    column?.required === true && !column.orElse?.some((key) => typeof matches[key] === 'number')
  );
}

export function problemAt(
  row: number,
  column: ImportColumnKey | null,
  value: string,
  { cause, other }: CellProblem,
  leftOut?: true,
): ImportProblem {
  const shown =
    value.length <= SHOWN_LENGTH
      ? value
      : Array.from(value.slice(0, SHOWN_LENGTH * 2))
          .slice(0, SHOWN_LENGTH)
          .join('');
  return { row, column, value: shown, cause, other, left_out: leftOut };
}

/** One date that can be read only one way speaks for the file, unless another speaks against it. */
function settleDateOrder(
  lines: GridLine[],
  dated: Placed[],
  today: string,
): Pick<ReadTable, 'dateOrder' | 'dateQuestion'> {
  const shown = new Set<DateOrder>();
  // A date is asked about even if one of its readings is still to come.
  const endOfYear = `${today.slice(0, 4)}-12-31`;
  let dateQuestion: ReadTable['dateQuestion'] = null;
  for (const { row, cells } of lines) {
    for (const { index } of dated) {
      const value = cells[index] ?? '';
      const order = orderShownBy(value);
      if (order !== 'either') {
        if (order) shown.add(order);
        continue;
      }
      if (dateQuestion) continue;
      const [one, other] = DATE_ORDERS.map((dateOrder) =>
        readPastDate(value, { dateOrder, today: endOfYear }),
      );
      if (typeof one === 'string' && typeof other === 'string')
        dateQuestion = { row, value, day_first: one, month_first: other };
    }
  }
  const [only = null] = shown;
  return shown.size === 1
    ? { dateOrder: only, dateQuestion: null }
    : { dateOrder: null, dateQuestion };
}

interface Findings extends Pick<ReadTable, 'problems' | 'leftOut'> {
  words: UnknownWords;
}

function readCell(
  { column, needed }: Placed,
  cell: string,
  setting: CellSetting,
): string | CellProblem | null {
  if (cell === '' || cell === NOT_A_NUMBER || BLANK.test(cell))
    return needed ? new CellProblem('needed') : null;
  if (cell.includes(SHOWN_NUL)) return new CellProblem('nul_byte');
  return cell.includes(GARBLED) ? new CellProblem('garbled') : column.read(cell, setting);
}

function readLine(
  { row, cells }: GridLine,
  placed: Placed[],
  setting: CellSetting,
  { problems, leftOut, words }: Findings,
): ReadRow<ImportColumns> {
  const values: Partial<Record<ImportColumnKey, string>> = {};
  for (const place of placed) {
    const { key, column, index } = place;
    const cell = cells[index] ?? '';
    let value = readCell(place, cell, setting);
    if (value instanceof CellProblem && value.cause === 'not_a_choice' && column.askAmong)
      value = words.meaningOf(row, key, cell, column.askAmong);
    if (typeof value === 'string')
      values[key] = values[key] === undefined ? value : `${values[key]}\n${value}`;
    else if (value && column.lenient) leftOut.push(problemAt(row, key, cell, value, true));
    else if (value) problems.push(problemAt(row, key, cell, value));
  }
  return { row, values };
}

/** A column that the uploader has matched, or has given to another, is read only so. */
function repeatsLeft({ repeats }: FoundTable, { columns: chosen = {} }: Choices): Repeats {
  const taken = new Set(Object.values(chosen));
  return Object.fromEntries(
    Object.entries(repeats)
      .filter(([key]) => !(key in chosen))
      .map(([key, places]) => [key, places.filter((index) => !taken.has(index))]),
  );
}

/** Turns a file into rows of checked values. It touches no database. */
export async function readRows(
  content: Uint8Array,
  columns: ImportColumns,
  choices: Choices,
  { today, country }: Omit<CellSetting, 'dateOrder'>,
  onProgress?: (checked: number) => Promise<unknown>,
): Promise<ReadTable> {
  const table = await findTable(content, columns);
  const { header, lines, openQuoteRow } = table;
  const matches = { ...table.matches, ...choices.columns };
  const repeats = repeatsLeft(table, choices);
  const found: Findings = { problems: [], leftOut: [], words: new UnknownWords(choices.words) };
  const { problems, leftOut, words } = found;
  const placed = keysOf(columns).flatMap((key): Placed[] => {
    const [column, first] = [columns[key], matches[key] ?? Infinity];
    const needed = isNeeded(column, matches);
    if (column && first < header.cells.length)
      return [first, ...(repeats[key] ?? [])].map((index) => ({ key, column, index, needed }));
    matches[key] = null;
    if (needed) problems.push(problemAt(header.row, key, '', new CellProblem('no_column')));
    return [];
  });

  const { dateOrder: shownOrder, dateQuestion } = settleDateOrder(
    lines,
    placed.filter(({ column }) => column.isDate),
    today,
  );
  const dateOrder = choices.date_order ?? shownOrder;
  const setting = { dateOrder: dateOrder ?? 'day_first', today, country };
  const rows: ReadRow<ImportColumns>[] = [];
  for await (const batch of inBatches(problems.length > 0 ? [] : lines, ROWS_PER_REPORT)) {
    for await (const slice of inSlices(batch))
      for (const line of slice) {
        const beyond = line.cells.slice(header.cells.length).find(Boolean);
        if (beyond)
          problems.push(problemAt(line.row, null, beyond, new CellProblem('extra_cells')));
        rows.push(readLine(line, placed, setting, found));
      }
    await onProgress?.(rows.length);
  }
  if (openQuoteRow !== undefined)
    problems.push(problemAt(openQuoteRow, null, '', new CellProblem('open_quote')));
  const wordQuestions = words.questions();
  return {
    table,
    choices,
    matches,
    repeats,
    rows,
    problems,
    leftOut,
    wordQuestions,
    dateOrder,
    dateQuestion,
  };
}
