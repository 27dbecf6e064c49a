import { stringify } from 'csv-stringify/sync';
import { formatDay } from '#common/platform/days.ts';
import { formatUngrouped } from '#common/platform/money/format-money.ts';
import { safeText, type Cell } from './cells.ts';

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/u;

/** Excel takes none of its text for a formula. */
export function csvField(cell: Cell): string {
  if (typeof cell === 'string') {
    const text = safeText(cell);
    return FORMULA.test(text) ? `'${text}` : text;
  }
  if (cell === null || typeof cell !== 'object') return String(cell ?? '');
  return 'day' in cell ? formatDay(cell.day) : formatUngrouped(cell.minor, cell.currency);
}

export function csvLines(rows: string[][]): string {
  // In some languages, Excel splits a line at semicolons.
  return stringify(rows, { record_delimiter: 'windows', quoted_match: /[;\r\n]/u });
}
