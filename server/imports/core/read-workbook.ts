import { Unzip, UnzipInflate } from 'fflate';
import { MAX_UNPACKED_BYTES } from '#common/imports/imports.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import type { ErrorCode } from '#common/platform/errors.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { giveWay, inSlices } from '#server/platform/give-way.ts';
import { addLine, emptyGrid, type Grid } from './grid.ts';
import { parseInWorker } from './parse-in-worker.ts';

/** About a millisecond's work. */
const CHUNK_BYTES = 4 * 1024;

const PARSER_LIMITS = { heapMb: 512, ms: 2 * MINUTE_MS };

const MOST_CELLS = 20_000_000;
const LONGEST_TAG = 500;
const FILLED_CELL = /<(?:\w{1,9}:)?c [^<>]{0,200}?\br="([A-Z]{1,3})(\d+)"[^<>/]{0,200}>/gu;

/** The reader fills in every cell up to the farthest one, so a stray one in a far corner would use up the memory. */
function limitSheetExtent(): (chunk: Uint8Array) => void {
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
    const watch = limitSheetExtent();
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
    await giveWay();
  }
}

/** Each batch is some rows of cells, as JSON. */
type ParsedSheet = { sheet: string; batches: string[] };

async function parseWorkbook(content: Uint8Array): Promise<ParsedSheet[]> {
  const script = new URL('parse-workbook.js', import.meta.url);
  const sheets = await parseInWorker<ParsedSheet[] | ErrorCode>(script, content, PARSER_LIMITS);
  if (typeof sheets === 'object') return sheets;
  throw new ApiError(sheets ?? 'spreadsheet_too_many_cells');
}

export async function readWorkbook(content: Uint8Array): Promise<Grid[]> {
  await refuseOversized(content).catch((error: unknown) => {
    throw error instanceof ApiError ? error : new ApiError('spreadsheet_unreadable');
  });
  const sheets = await parseWorkbook(content);
  const grids: Grid[] = [];
  for (const { sheet, batches } of sheets) {
    const grid = emptyGrid(sheets.length > 1 ? sheet : null);
    // The sheets share one limit.
    grid.cellCount = grids.at(-1)?.cellCount ?? 0;
    let row = 0;
    for (const batch of batches) {
      for await (const rows of inSlices(JSON.parse(batch) as string[][]))
        for (const cells of rows) addLine(grid, (row += 1), cells);
      await giveWay();
    }
    grids.push(grid);
  }
  return grids;
}
