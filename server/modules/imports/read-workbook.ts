import { Unzip, UnzipInflate } from 'fflate';
import { MAX_IMPORT_BYTES } from '#common/imports.ts';
import { ApiError } from '../../api-error.ts';
import { addLine, emptyGrid, type Grid } from './grid.ts';

const CHUNK_BYTES = 16 * 1024;
/** Excel keeps this many digits of a number, and makes the rest zeros. */
const EXACT_DIGITS = 15;

const MOST_CELLS = 20_000_000;
const FILLED_CELL = /<(?:\w{1,9}:)?c [^<>]{0,200}?\br="([A-Z]{1,3})(\d+)"[^<>/]{0,200}>/gu;

/** The reader fills in every cell up to the farthest one, so a stray one in a far corner would use up the memory. */
function refuseSprawling(xml: string): void {
  let [width, height] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(FILLED_CELL)) {
    const column = Array.from(letters).reduce(
      (sum, letter) => sum * 26 + parseInt(letter, 36) - 9,
      0,
    );
    [width, height] = [Math.max(width, column), Math.max(height, Number(row))];
  }
  if (width * height > MOST_CELLS) throw new ApiError('spreadsheet_sprawls');
}

/** Counts what really comes out, since the sizes that a zip declares may be false. */
function refuseOversized(content: Uint8Array): void {
  let unpacked = 0;
  const parts: Uint8Array[][] = [];
  const unzip = new Unzip((entry) => {
    const chunks: Uint8Array[] = [];
    parts.push(chunks);
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      unpacked += chunk.length;
      chunks.push(chunk);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < content.length; start += CHUNK_BYTES) {
    unzip.push(content.subarray(start, start + CHUNK_BYTES), start + CHUNK_BYTES >= content.length);
    if (unpacked > MAX_IMPORT_BYTES) throw new ApiError('spreadsheet_unpacks_too_large');
  }
  for (const chunks of parts) refuseSprawling(Buffer.concat(chunks).toString('latin1'));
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
