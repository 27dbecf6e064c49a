import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';

/** PGlite takes seconds to make a database, so the build packs an empty one next to the bundle. */
export const EMPTY_CLUSTER = 'empty-database.zip';
const PACKED = fileURLToPath(new URL(EMPTY_CLUSTER, import.meta.url));

async function initialise(folder: string): Promise<void> {
  await (await PGlite.create(folder)).close();
}

/** Makes an empty database in a new folder, and gives it as a zip. */
export async function packEmptyCluster(folder: string): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  await initialise(folder);
  const entries: Record<string, Uint8Array> = {};
  for (const found of await fs.readdir(folder, { recursive: true })) {
    const [file, name] = [path.join(folder, found), found.replaceAll(path.sep, '/')];
    if ((await fs.stat(file)).isFile()) entries[name] = await fs.readFile(file);
    else entries[`${name}/`] = new Uint8Array();
  }
  return zipSync(entries);
}

export async function writeEmptyCluster(folder: string, packed = PACKED): Promise<void> {
  if (!existsSync(packed)) return initialise(folder);
  const { unzipSync } = await import('fflate');
  for (const [name, content] of Object.entries(unzipSync(await fs.readFile(packed)))) {
    const target = path.join(folder, name);
    const isFolder = name.endsWith('/');
    await fs.mkdir(isFolder ? target : path.dirname(target), { recursive: true, mode: 0o700 });
    if (!isFolder) await fs.writeFile(target, content, { mode: 0o600 });
  }
}
