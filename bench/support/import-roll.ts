import { setTimeout as sleep } from 'node:timers/promises';
import type { ImportUpload } from '#common/imports/api/imports.ts';
import { call } from './http.ts';
import { Client } from './load/client.ts';
import { ROLL_TITLES } from './roll-titles.ts';

const GIVEN = ['Ama', 'Kofi', 'Esi', 'Yaw', 'Abena', 'Kwame', 'Conceição', 'Ɔsɛe'];
const SYLLABLES = ['bo', 'da', 'fi', 'gya', 'ko', 'la', 'me', 'nu', 'pa', 'sɛ'];

/** With its titles. */
export function inventedRoll(size: number): string[][] {
  const rows = Array.from({ length: size }, (_, index) => {
    const family = Array.from(String(index >> 2), (digit) => SYLLABLES[Number(digit)]).join('');
    return [
      `M${index}`,
      `${GIVEN[index % GIVEN.length]} A${family}`,
      `054${String(1_000_000 + index)}`,
      `member${index}@example.org`,
      index % 2 === 0 ? 'F' : 'M',
      `${1 + (index % 28)}-${1 + (index % 12)}-${1940 + (index % 70)}`,
      `A${family}`,
      `Class ${index % 20}`,
    ];
  });
  return [ROLL_TITLES, ...rows];
}

export function asCsv(rows: string[][]): Blob {
  return new Blob([rows.map((cells) => cells.join()).join('\n')]);
}

/** A church's imports, as one of its officers makes them. */
export function rollImporter(
  api: string,
  headers: Record<string, string>,
): Record<'preview' | 'importFile', (file: Blob) => Promise<ImportUpload>> & {
  undo(upload: ImportUpload): Promise<unknown>;
} {
  const client = new Client(api);
  const uploads = `${api}/church/roll-uploads`;

  async function preview(file: Blob): Promise<ImportUpload> {
    const body = new FormData();
    body.append('file', file, 'roll');
    const response = await fetch(uploads, { method: 'POST', headers, body });
    if (!response.ok)
      throw new Error(`${response.status} from ${uploads}: ${await response.text()}`);
    return (await response.json()) as ImportUpload;
  }

  return {
    preview,
    async importFile(file) {
      const { _id } = await preview(file);
      let upload = await call<ImportUpload>(`${uploads}/${_id}/import`, headers, '{}');
      while (upload.status === 'checking' || upload.status === 'saving') {
        await sleep(500);
        upload = await client.call(`church/roll-uploads/${_id}`, headers);
      }
      if (upload.status !== 'completed') throw new Error(`The import ended as ${upload.status}`);
      return upload;
    },
    undo: ({ _id }) => call(`${uploads}/${_id}/undo`, headers, '{}'),
  };
}
