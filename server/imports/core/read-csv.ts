import { isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { CsvError, Parser } from 'csv-parse';
import { chardet } from 'jschardet';
import { MAX_IMPORT_BYTES } from '#common/imports/imports.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { giveWay } from '#server/platform/give-way.ts';
import { addLine, emptyGrid, MOST_COLUMNS, type Grid } from './grid.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** Less than the longest cell, since the wrong delimiter makes one cell of a line. */
const OPENING_BYTES = 32_000;
const MOST_STRAY_CONTROLS = 32;
/** About a millisecond's work. */
const CHUNK_BYTES = 4 * 1024;
/** A roll's only accent may be in its last row. */
const DETECTING = { includeEncodings: ['utf-8', 'cp1252'], maxBytes: MAX_IMPORT_BYTES };

/** A stray NUL further down is one row's problem, and not the file's. */
function isBinary(text: string): boolean {
  const opening = text.slice(0, 1024);
  const controls = opening.match(/(?![\s\0])\p{Cc}/gu)?.length ?? 0;
  return /^%PDF-|^[^\r\n]*\0/u.test(opening) || controls > MOST_STRAY_CONTROLS;
}

/** A byte order mark outranks what is detected. */
function encodingOf(content: Uint8Array): string {
  // Detecting holds the thread for 20 ms a megabyte, and few files need it.
  const encoding =
    getBOMEncoding(content) ??
    (isUtf8(content) ? null : chardet.detect(content, DETECTING).encoding) ??
    'utf-8';
  if (isBinary(new TextDecoder(encoding).decode(content.subarray(0, OPENING_BYTES))))
    throw new ApiError('spreadsheet_unreadable');
  return encoding;
}

/** What cannot be decoded becomes U+FFFD, for which a cell is refused. */
export function decodeText(content: Uint8Array): string {
  return new TextDecoder(encodingOf(content)).decode(content);
}

async function parseWith(content: Uint8Array, encoding: string, delimiter: string): Promise<Grid> {
  const decoder = new TextDecoder(encoding);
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
  for (let start = 0; start < content.length && !parser.destroyed; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    parser.write(decoder.decode(content.subarray(start, end), { stream: end < content.length }));
    await giveWay();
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
  const encoding = encodingOf(content);
  const openings = await Promise.all(
    DELIMITERS.map((each) => parseWith(content.subarray(0, OPENING_BYTES), encoding, each)),
  );
  return parseWith(content, encoding, DELIMITERS[openings.indexOf(best(openings))] ?? ',');
}
