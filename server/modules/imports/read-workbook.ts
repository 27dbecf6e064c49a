import { Unzip, UnzipInflate } from 'fflate';
import { MAX_IMPORT_BYTES } from '#common/imports.ts';
import { ApiError } from '../../api-error.ts';
import { addLine, emptyGrid, type Grid } from './grid.ts';

const CHUNK_BYTES = 16 * 1024;
/** Excel keeps this many digits of a number, and makes the rest zeros. */
const EXACT_DIGITS = 15;

/** Counts what really comes out, since the sizes that a zip declares may be false. */
function refuseOversized(content: Uint8Array): void {
  let unpacked = 0;
  const unzip = new Unzip((entry) => {
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      unpacked += chunk.length;
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < content.length; start += CHUNK_BYTES) {
    unzip.push(content.subarray(start, start + CHUNK_BYTES), start + CHUNK_BYTES >= content.length);
    if (unpacked > MAX_IMPORT_BYTES) throw new ApiError('spreadsheet_unpacks_too_large');
  }
}

/** A number that has lost digits is written as a CSV file would have it, and is refused like one. */
function numberText(stored: string): string {
  const number = Number(stored);
  return Math.abs(number) < 10 ** EXACT_DIGITS ? String(number) : number.toExponential();
}

function cellText(cell: unknown): string {
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime()) ? '?' : cell.toISOString().slice(0, 10);
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

export async function readWorkbook(content: Uint8Array): Promise<Grid[]> {
  const { default: readSheets } = await import('read-excel-file/node');
  try {
    refuseOversized(content);
    const sheets = await readSheets(Buffer.from(content), { parseNumber: numberText });
    return sheets.map(({ sheet, data }) => {
      const grid = emptyGrid(sheets.length > 1 ? sheet : null);
      for (const [index, cells] of data.entries()) addLine(grid, index + 1, cells.map(cellText));
      return grid;
    });
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError('spreadsheet_unreadable');
  }
}
