import { stringify } from 'csv-stringify/sync';
import type { Download } from '#common/platform/api/fields.ts';
import { dropInvisible } from '#common/platform/clean-text.ts';
import { formatDay } from '#common/platform/days.ts';
import { CURRENCIES, type Currency } from '#common/platform/money/currencies.ts';
import { formatAmount } from '#common/platform/money/format-money.ts';
import { inBatches } from '../db/batches.ts';
import type { Db } from '../db/database.ts';
import { openDocument } from '../documents/open-document.ts';
import type { DayRange } from './filters.ts';
import { countRows, readAll, type Listing } from './listing.ts';
import type { XlsxCell } from './write-xlsx.ts';

export type Cell =
  | string
  | number
  | null
  | undefined
  | { day: string }
  | { minor: number; currency: Currency };

export interface ExportColumn<Row> {
  title: string;
  width: number;
  cell(row: Row): Cell;
}

interface Sheet<Row> {
  /** The file's name, without its ending. */
  name: string;
  format: 'csv' | 'xlsx';
  columns: ExportColumn<Row>[];
}

type Batches<Row> = AsyncIterable<Row[]> | Iterable<Row[]>;

const TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};
/** Without it, Excel reads a CSV file as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';
const CHARACTERS_PER_CELL = 32_767;

/** To count more would hold up the file's first byte. */
const MOST_ANNOUNCED = 100_000;

/** `width` is in characters, for Excel. */
export function column<Row>(
  title: string,
  width: number,
  cell: (row: Row) => Cell,
): ExportColumn<Row> {
  return { title, width, cell };
}

/** Such as `gifts-GRACE-2026-01-01-2026-01-31`, so that downloads can be told apart. */
export function fileName(what: string, code: string | undefined, { from, to }: DayRange): string {
  return [what, code, from, to].filter(Boolean).join('-');
}

/** Not all text has come through a form: some is a provider's, or was stored before it was cleaned. */
function safeText(text: string): string {
  return dropInvisible(text.slice(0, CHARACTERS_PER_CELL)).replace(
    /(?![\t\r\n])[\p{Cc}\p{Cs}]/gu,
    '',
  );
}

function csvText(cell: Cell): string {
  if (typeof cell === 'string') {
    const text = safeText(cell);
    return /^\s*[=+\-@＝＋－＠]|^[\t\r]/u.test(text) ? `'${text}` : text;
  }
  if (cell === null || typeof cell !== 'object') return String(cell ?? '');
  return 'day' in cell
    ? formatDay(cell.day)
    : formatAmount(cell.minor, cell.currency).replaceAll(',', '');
}

async function* csvOf<Row>(
  { columns }: Sheet<Row>,
  batches: Batches<Row>,
): AsyncGenerator<Uint8Array> {
  const lines = (rows: Cell[][]): string =>
    stringify(
      rows.map((cells) => cells.map(csvText)),
      { record_delimiter: 'windows', quoted_match: /[;\r\n]/u },
    );
  yield Buffer.from(BYTE_ORDER_MARK + lines([columns.map(({ title }) => title)]));
  for await (const rows of batches)
    yield Buffer.from(lines(rows.map((row) => columns.map((each) => each.cell(row)))));
}

function xlsxCell(cell: Cell): XlsxCell {
  if (typeof cell === 'string') return safeText(cell);
  if (cell === null || typeof cell !== 'object') return cell ?? null;
  if ('day' in cell) return new Date(cell.day);
  const { decimals } = CURRENCIES[cell.currency];
  return { amount: cell.minor / 10 ** decimals, decimals };
}

/** Takes the next rows only when the earlier ones have been read. */
async function* xlsxOf<Row>(
  { columns }: Sheet<Row>,
  batches: Batches<Row>,
): AsyncGenerator<Uint8Array> {
  const file = await openDocument(
    'xlsx',
    columns.map(({ title, width }) => ({ title: safeText(title), width })),
  );
  try {
    // The file's first bytes do not wait for any row.
    yield await file.add([]);
    for await (const rows of batches) {
      const bytes = await file.add(
        rows.map((row) => columns.map((each) => xlsxCell(each.cell(row)))),
      );
      if (bytes.length > 0) yield bytes;
    }
    yield await file.end();
  } finally {
    file.close();
  }
}

/** Streams rows as a file that opens cleanly in Excel. No cell is ever a formula. */
export function exportRows<Row>(
  sheet: Sheet<Row>,
  batches: Batches<Row>,
  rowCount: number | undefined,
): Download {
  const { name, format } = sheet;
  const content = (format === 'csv' ? csvOf : xlsxOf)(sheet, batches);
  return { name: `${name}.${format}`, type: TYPES[format], content, rowCount };
}

/** For rows that are already in memory. */
export function exportArray<Row>(sheet: Sheet<Row>, rows: readonly Row[]): Download {
  return exportRows(sheet, inBatches(rows), rows.length);
}

export async function exportList<Row extends { _id: string }>(
  db: Db,
  listing: Listing<Row>,
  sheet: Sheet<Row>,
): Promise<Download> {
  const counted = await countRows(db, listing, MOST_ANNOUNCED + 1);
  return exportRows(sheet, readAll(db, listing), counted > MOST_ANNOUNCED ? undefined : counted);
}
