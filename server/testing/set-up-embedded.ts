import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** Creating an embedded database takes seconds and loading one does not, so it is made once. */
export default async function setUp(project) {
  const folder = await mkdtemp(path.join(tmpdir(), 'offertory-embedded-'));
  const file = path.join(folder, 'empty.tar');
  const pglite = await PGlite.create();
  await writeFile(file, Buffer.from(await (await pglite.dumpDataDir('none')).arrayBuffer()));
  await pglite.close();
  project.provide('emptyEmbedded', file);
  return () => rm(folder, { recursive: true });
}
