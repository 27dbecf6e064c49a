// Plain JavaScript with no dependencies, since it runs before anything is installed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

export const INSTALL_STAMP = 'node_modules/.offertory-installed';
export const BUILD_STAMP = 'dist/.built';

const SOURCES = [
  'common',
  'index.html',
  'locales',
  'manifest.webmanifest',
  'package-lock.json',
  'public',
  'sandbox',
  'scripts',
  'server',
  'src',
  'sw',
  'vite.config.ts',
];

/** @type {(entry: string) => string[]} */
const filesIn = (entry) =>
  statSync(entry).isDirectory()
    ? readdirSync(entry).flatMap((name) => filesIn(path.join(entry, name)))
    : [entry];

/** @type {(entries: string[]) => string} */
export const digestOf = (entries) => {
  const hash = createHash('sha256');
  const files = entries.flatMap(filesIn).filter((file) => !/\.test\.tsx?$/u.test(file));
  for (const file of files.sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
};

/** @type {() => string} */
export const sourceDigest = () => digestOf(SOURCES);

/** @type {(stamp: string, digest: string) => boolean} */
export const isStamped = (stamp, digest) =>
  existsSync(stamp) && readFileSync(stamp, 'utf8') === digest;
