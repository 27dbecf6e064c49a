import { setImmediate as nextTurn } from 'node:timers/promises';
import { Unzip, UnzipInflate } from 'fflate';
import { MAX_UNPACKED_BYTES } from '#common/imports.ts';
import { ApiError } from '../../api-error.ts';
import { inBatches } from '../../db/batches.ts';
import { addLine, emptyGrid, type Grid } from './grid.ts';

const CHUNK_BYTES = 16 * 1024;
/** Excel keeps this many digits of a number, and makes the rest zeros. */
const EXACT_DIGITS = 15;

const MOST_CELLS = 20_000_000;
const LONGEST_TAG = 500;
const FILLED_CELL = /<(?:\w{1,9}:)?c [^<>]{0,200}?\br="([A-Z]{1,3})(\d+)"[^<>/]{0,200}>/gu;

/** The reader fills in every cell up to the farthest one, so a stray one in a far corner would use up the memory. */
function watchSprawl(): (chunk: Uint8Array) => void {
  let [width, height, rest] = [0, 0, ''];
  return (chunk) => {
    const xml = rest + Buffer.from(chunk).toString('latin1');
    rest = xml.slice(-LONGEST_TAG);
    for (const [, letters = '', row] of xml.matchAll(FILLED_CELL)) {
      const column = Array.from(letters).reduce(
        (sum, letter) => sum * 26 + parseInt(letter, 36) - 9,
        0,
      );
      [width, height] = [Math.max(width, column), Math.max(height, Number(row))];
    }
    if (width * height > MOST_CELLS) throw new ApiError('spreadsheet_sprawls');
  };
}

/** Counts what really comes out, since the sizes that a zip declares may be false. */
async function refuseOversized(content: Uint8Array): Promise<void> {
  let unpacked = 0;
  const unzip = new Unzip((entry) => {
    const watch = watchSprawl();
    entry.ondata = (error, chunk) => {
      if (error) throw error;
      unpacked += chunk.length;
      if (unpacked > MAX_UNPACKED_BYTES) throw new ApiError('spreadsheet_unpacks_too_large');
      watch(chunk);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < content.length; start += CHUNK_BYTES) {
    unzip.push(content.subarray(start, start + CHUNK_BYTES), start + CHUNK_BYTES >= content.length);
    await nextTurn();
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
    await refuseOversized(content);
    const sheets = await readSheets(Buffer.from(content), { parseNumber: numberText });
    const grids: Grid[] = [];
    for (const { sheet, data } of sheets) {
      const grid = emptyGrid(sheets.length > 1 ? sheet : null);
      let row = 0;
      for await (const batch of inBatches(data))
        for (const cells of batch) addLine(grid, (row += 1), cells.map(cellText));
      grids.push(grid);
    }
    return grids;
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError('spreadsheet_unreadable');
  }
}
