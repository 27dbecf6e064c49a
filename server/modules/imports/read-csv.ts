import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { CsvError, Parser } from 'csv-parse';
import { ApiError } from '../../api-error.ts';
import { addLine, emptyGrid, MOST_COLUMNS, type Grid } from './grid.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Less than the longest cell, since the wrong delimiter makes one cell of a line. */
const OPENING_BYTES = 32_000;
const MOST_STRAY_CONTROLS = 32;
const CHUNK_BYTES = 64 * 1024;

function encodingOf(content: Uint8Array): string {
  const [first, second] = content;
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  if (first === 0 || second === 0) return first === 0 ? 'utf-16be' : 'utf-16le';
  return isUtf8(content) ? 'utf-8' : 'windows-1252';
}

/** A stray NUL further down is one row's problem, and not the file's. */
function isBinary(text: string): boolean {
  const opening = text.slice(0, 1024);
  const controls = opening.match(/(?![\s\0])\p{Cc}/gu)?.length ?? 0;
  return /^%PDF-|^[^\r\n]*\0/u.test(opening) || controls > MOST_STRAY_CONTROLS;
}

function decode(content: Uint8Array): Buffer {
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which has no ’ and no œ.
  const text = new TextDecoder(encodingOf(content)).decode(content, { stream: true });
  if (isBinary(text)) throw new ApiError('spreadsheet_unreadable');
  return Buffer.from(text);
}

async function parseWith(text: Buffer, delimiter: string): Promise<Grid> {
  const grid = emptyGrid(null);
  const parser = new Parser({
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    ignore_last_delimiters: MOST_COLUMNS + 1,
    relax_quotes: true,
    ltrim: true,
    skip_empty_lines: true,
    on_record(cells: string[], { records, empty_lines }) {
      addLine(grid, records + empty_lines, cells);
      return [];
    },
  }).resume();
  const ended = once(parser, 'end').then(
    () => undefined,
    (error: unknown) => error,
  );
  for (let start = 0; start < text.length && !parser.destroyed; start += CHUNK_BYTES) {
    parser.write(text.subarray(start, start + CHUNK_BYTES));
    await nextTurn();
  }
  parser.end();
  const failure = await ended;
  if (failure instanceof ApiError) throw failure;
  if (failure instanceof CsvError)
    grid.openQuoteRow = parser.info.records + parser.info.empty_lines + 1;
  else if (failure) throw new ApiError('spreadsheet_unreadable');
  return grid;
}

/** Splits by whichever delimiter makes the best of the file's opening. */
export async function readCsv(content: Uint8Array, best: (grids: Grid[]) => Grid): Promise<Grid> {
  const text = decode(content);
  const openings = await Promise.all(
    DELIMITERS.map((each) => parseWith(text.subarray(0, OPENING_BYTES), each)),
  );
  return parseWith(text, DELIMITERS[openings.indexOf(best(openings))] ?? ',');
}
