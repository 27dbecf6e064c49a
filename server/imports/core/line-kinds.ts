import { foldName } from '#common/platform/fold-name.ts';
import { isAmount } from './read-amount.ts';

/** What a line under a table's titles is. A note has no amount, and an `unsplit` row is all in one cell. */
export type LineKind = 'row' | 'total' | 'note' | 'unsplit';

const TOTAL_WORD =
  /(?:^| )(?:(?:sub)?totals?|totaux|totais|(?:gesamt|zwischen)?summe|gesamt)(?: |$)|^(?:sum|soma)$/u;
const TOTAL_LABEL =
  /^(?:(?:grand|sub|batch|daily|deposit|page)[ -]?)?totals?:?$|^(?:gesamt)?summe:?$/iu;
/** It has another separator than the other rows, or stands in quotation marks. */
const UNSPLIT_ROW = /[,;|][^ ,;|][^,;|]*[,;|]-?\d|\d[,;|][^ ,;|][^,;|]*[,;|]\S/u;

/** Whether a cell says `Total` and nothing else. */
export function isTotalLabel(cell: string): boolean {
  return TOTAL_LABEL.test(cell);
}

/** `amounts` are its cells in the columns of amounts. In a table without dates, a row may have none. */
export function kindOfUndated(
  cells: string[],
  amounts: string[],
  tableHasDates: boolean,
): LineKind {
  const filled = cells.filter(Boolean);
  const [first = '', second] = filled;
  if (!amounts.some((cell) => /\d/u.test(cell))) {
    if (second === undefined) return UNSPLIT_ROW.test(first) ? 'unsplit' : 'note';
    return tableHasDates ? 'note' : 'row';
  }
  const isLabelled = filled.some(
    (cell) => /\p{L}/u.test(cell) && !isAmount(cell) && TOTAL_WORD.test(foldName(cell)),
  );
  return isLabelled || filled.length === amounts.filter(Boolean).length ? 'total' : 'row';
}
