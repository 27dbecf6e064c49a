import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { explainFileError, OperatorError } from '#server/platform/operator-error.ts';
import { parseJson } from '#server/providers/fetch-json.ts';
import { header, marker } from './backup-format.ts';

type BackupItem =
  | { kind: 'header'; schemaVersion: number }
  | { kind: 'table'; name: string }
  | { kind: 'row'; json: string };

function damaged(file: string): OperatorError {
  return new OperatorError(`${file} is not an Offertory backup, or is damaged or cut short.`);
}

async function* linesOf(file: string): AsyncGenerator<string> {
  // An error in either stream comes out of the loop below.
  const text = pipeline(createReadStream(file), createGunzip(), () => undefined).setEncoding(
    'utf8',
  );
  let rest = '';
  try {
    for await (const chunk of text) {
      // Only the new part is searched: a file's line comes in thousands of parts.
      const lines = String(chunk).split('\n');
      lines[0] = rest + (lines[0] ?? '');
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    throw code.startsWith('Z_') ? damaged(file) : explainFileError('read', file, error);
  }
}

/** Reads a backup in order. It throws, at the latest after the last row, unless the file is whole. */
export async function* readBackup(file: string): AsyncGenerator<BackupItem> {
  let started = false;
  let rowCount = 0;
  let announcedRows: number | undefined;
  for await (const line of linesOf(file)) {
    if (!started) {
      const first = header.safeParse(parseJson(line)).data;
      if (!first) throw damaged(file);
      started = true;
      yield { kind: 'header', schemaVersion: first.schema_version };
    } else if (line.startsWith('{')) {
      rowCount += 1;
      yield { kind: 'row', json: line };
    } else {
      const found = marker.safeParse(parseJson(line)).data;
      if (!found) throw damaged(file);
      if (found[0] === 'end') announcedRows = found[1];
      else yield { kind: 'table', name: found[1] };
    }
  }
  if (announcedRows !== rowCount) throw damaged(file);
}
