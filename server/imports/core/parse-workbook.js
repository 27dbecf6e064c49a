// A worker thread. It is plain JavaScript, so that it starts alike from the source and from the build.
import { parentPort, workerData } from 'node:worker_threads';
import readSheets from 'read-excel-file/node';
import { lowerOwnPriority } from '../../platform/lower-priority.js';

/** Excel keeps this many digits of a number, and makes the rest zeros. */
const EXACT_DIGITS = 15;
const ROWS_PER_BATCH = 500;
/** Twice what the largest CSV file holds. A small workbook can name one long text from a million cells. */
const MOST_CHARACTERS = 40_000_000;

/**
 * A number that has lost digits is written as a CSV file would have it, and is refused like one.
 * @param {string} stored
 */
function numberText(stored) {
  const number = Number(stored);
  return Math.abs(number) < 10 ** EXACT_DIGITS ? String(number) : number.toExponential();
}

/** @param {unknown} cell */
function cellText(cell) {
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime()) ? '?' : cell.toISOString().slice(0, 10);
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/**
 * Texts cross between threads cheaply, and can be unpacked a few at a time.
 * @param {unknown[][]} rows
 */
function batchesOf(rows) {
  return Array.from({ length: Math.ceil(rows.length / ROWS_PER_BATCH) }, (_, index) => {
    const batch = rows.slice(index * ROWS_PER_BATCH, (index + 1) * ROWS_PER_BATCH);
    return JSON.stringify(batch.map((cells) => cells.map(cellText)));
  });
}

/** @param {Uint8Array} content */
async function parse(content) {
  const sheets = await readSheets(Buffer.from(content), { parseNumber: numberText });
  let characters = 0;
  for (const cells of sheets.flatMap(({ data }) => data))
    for (const cell of cells) characters += typeof cell === 'string' ? cell.length : 1;
  if (characters > MOST_CHARACTERS) return 'spreadsheet_too_many_cells';
  return sheets.map(({ sheet, data }) => ({ sheet, batches: batchesOf(data) }));
}

lowerOwnPriority();
if (!(workerData instanceof Uint8Array)) throw new TypeError('A workbook is bytes');
parentPort?.postMessage(await parse(workerData).catch(() => 'spreadsheet_unreadable'), []);
