import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

export const RELEASES_FOLDER = path.resolve('releases');
const MIGRATIONS = 'server/platform/db/migrations';

/** A digest of each migration, by its file's name. */
export function migrationDigests() {
  const digestOf = (name) =>
    createHash('sha256')
      .update(readFileSync(path.join(MIGRATIONS, name), 'utf8').replaceAll('\r\n', '\n'))
      .digest('hex');
  const names = readdirSync(MIGRATIONS).filter((name) => name.endsWith('.sql'));
  return Object.fromEntries(names.map((name) => [name, digestOf(name)]));
}

/** What `npm run record-release` kept of each release, oldest first. */
export function recordedReleases() {
  const versions = readdirSync(RELEASES_FOLDER).filter((name) => /^\d/u.test(name));
  if (versions.length === 0) throw new Error('No release is recorded: npm run record-release');
  return versions
    .toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((version) => {
      const file = (name) => path.join(RELEASES_FOLDER, version, name);
      function read(name) {
        const content = readFileSync(file(name));
        return JSON.parse((name.endsWith('.gz') ? gunzipSync(content) : content).toString());
      }
      return { version, file, read, backup: file('backup.gz') };
    });
}
