import type { Download } from '#common/platform/api/fields.ts';
import { inBatches } from '../db/batches.ts';
import type { Db } from '../db/database.ts';
import { openDocument } from '../documents/open-document.ts';
import { giveWay, inSlices } from '../give-way.ts';
import type { Cell } from './cells.ts';
import type { DayRange } from './filters.ts';
import { countRows } from './listing.ts';
import { readAll, type LongListing } from './read-all.ts';
import { csvField, csvLines } from './write-csv.ts';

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

/** Writes a batch in slices that are too short to hold up a gift. */
async function writeSlices<Row, Written>(
  rows: Row[],
  write: (slice: Row[]) => Written,
): Promise<Written[]> {
  // The embedded database never gives way by itself.
  await giveWay();
  const written: Written[] = [];
  for await (const slice of inSlices(rows)) written.push(write(slice));
  return written;
}

async function* csvOf<Row>(
  { columns }: Sheet<Row>,
  batches: Batches<Row>,
): AsyncGenerator<Uint8Array> {
  yield Buffer.from(BYTE_ORDER_MARK + csvLines([columns.map(({ title }) => csvField(title))]));
  const linesOf = (rows: Row[]): Buffer =>
    Buffer.from(csvLines(rows.map((row) => columns.map((each) => csvField(each.cell(row))))));
  for await (const rows of batches) yield Buffer.concat(await writeSlices(rows, linesOf));
}

/** Takes the next rows only when the earlier ones have been read. */
async function* xlsxOf<Row>(
  { columns }: Sheet<Row>,
  batches: Batches<Row>,
): AsyncGenerator<Uint8Array> {
  const cellsOf = (rows: Row[]): Cell[][] =>
    rows.map((row) => columns.map((each) => each.cell(row)));
  const file = await openDocument(
    'xlsx',
    columns.map(({ title, width }) => ({ title, width })),
  );
  try {
    // The file's first bytes do not wait for any row.
    yield await file.add([]);
    for await (const rows of batches)
      yield await file.add((await writeSlices(rows, cellsOf)).flat());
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
  listing: LongListing<Row>,
  sheet: Sheet<Row>,
): Promise<Download> {
  const counted = await countRows(db, listing, MOST_ANNOUNCED + 1);
  return exportRows(sheet, readAll(db, listing), counted > MOST_ANNOUNCED ? undefined : counted);
}
