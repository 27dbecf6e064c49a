import type { ImportPreview, ImportProblem } from '#common/api/imports.ts';
import { DATE_ORDERS, type DateOrder, type ImportColumnKey } from '#common/imports.ts';
import { inBatches } from '../../db/batches.ts';
import { findTable, keysOf, type FoundTable, type Matches } from './find-table.ts';
import { SHOWN_NUL, type GridLine } from './grid.ts';
import {
  Flaw,
  type CellSetting,
  type ImportColumn,
  type ImportColumns,
  type ReadRow,
} from './import-kind.ts';
import { orderShownBy, readPastDate } from './read-date.ts';
import type { Choices } from './tables.ts';

/** What people write for "nothing", and a formula's error, which a workbook gives as no value. */
const BLANK = /^(?:[-–—]+|#?n\/a|null|nil|none|#(?:ref!|value!|name\?|div\/0!|num!|null!))$/iu;
/** What some programs export for a blank. In any other case of letters it is a name. */
const NOT_A_NUMBER = 'NaN';
const ROWS_PER_TURN = 2000;
const SHOWN_LENGTH = 100;

export interface ReadTable {
  table: FoundTable;
  matches: Matches;
  rows: ReadRow<ImportColumns>[];
  problems: ImportProblem[];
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
  { cause, other }: Flaw,
): ImportProblem {
  return {
    row,
    column,
    value: Array.from(value.slice(0, SHOWN_LENGTH * 2))
      .slice(0, SHOWN_LENGTH)
      .join(''),
    cause,
    other,
  };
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

function readLine(
  { row, cells }: GridLine,
  placed: Placed[],
  setting: CellSetting,
  problems: ImportProblem[],
): ReadRow<ImportColumns> {
  const values: Partial<Record<ImportColumnKey, string>> = {};
  for (const { key, column, index, needed } of placed) {
    const cell = cells[index] ?? '';
    const blank = cell === '' || cell === NOT_A_NUMBER || BLANK.test(cell);
    if (blank && !needed) continue;
    const unreadable = blank || cell.includes(SHOWN_NUL);
    const value = unreadable ? new Flaw(blank ? 'needed' : 'nul_byte') : column.read(cell, setting);
    if (value instanceof Flaw) problems.push(problemAt(row, key, cell, value));
    else values[key] = value;
  }
  return { row, values };
}

/** Turns a file into rows of checked values. It touches no database. */
export async function readRows(
  content: Uint8Array,
  columns: ImportColumns,
  choices: Choices,
  today: string,
  onProgress?: (checked: number) => Promise<unknown>,
): Promise<ReadTable> {
  const table = await findTable(content, columns);
  const { header, lines, openQuoteRow } = table;
  const matches = { ...table.matches, ...choices.columns };
  const problems: ImportProblem[] = [];
  const placed = keysOf(columns).flatMap((key): Placed[] => {
    const [column, index] = [columns[key], matches[key] ?? Infinity];
    const needed = isNeeded(column, matches);
    if (column && index < header.cells.length) return [{ key, column, index, needed }];
    matches[key] = null;
    if (needed) problems.push(problemAt(header.row, key, '', new Flaw('no_column')));
    return [];
  });

  const settled = settleDateOrder(
    lines,
    placed.filter(({ column }) => column.isDate),
    today,
  );
  const dateOrder = choices.date_order ?? settled.dateOrder;
  const setting = { dateOrder: dateOrder ?? 'day_first', today };
  const rows: ReadRow<ImportColumns>[] = [];
  for await (const batch of inBatches(problems.length > 0 ? [] : lines, ROWS_PER_TURN)) {
    for (const line of batch) {
      const beyond = line.cells.slice(header.cells.length).find(Boolean);
      if (beyond) problems.push(problemAt(line.row, null, beyond, new Flaw('extra_cells')));
      rows.push(readLine(line, placed, setting, problems));
    }
    await onProgress?.(rows.length);
  }
  if (openQuoteRow !== undefined)
    problems.push(problemAt(openQuoteRow, null, '', new Flaw('open_quote')));
  return { table, matches, rows, problems, dateOrder, dateQuestion: settled.dateQuestion };
}
