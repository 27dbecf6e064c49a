import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packEmptyCluster } from '#server/platform/db/empty-cluster.ts';

const CACHE = 'node_modules/.cache/offertory-build';

/** The path of a zipped, empty embedded database. It is made once for each version of PGlite. */
export async function emptyDatabase(): Promise<string> {
  const { version } = JSON.parse(
    readFileSync('node_modules/@electric-sql/pglite/package.json', 'utf8'),
  ) as { version: string };
  const file = path.join(CACHE, `pglite-${version}.zip`);
  if (existsSync(file)) return file;
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-build-'));
  try {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${file}.partial`, await packEmptyCluster(path.join(folder, 'database')));
    renameSync(`${file}.partial`, file);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return file;
}
